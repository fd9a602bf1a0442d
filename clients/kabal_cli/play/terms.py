"""The settings of a room or a challenge, as a player names, types and reads them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, Final, get_args

from kabal_engine import GAMES, Refusal, Undo, find_game
from kabal_engine.grade import GRADES
from kabal_engine.refusal import quoted
from kabal_protocol.messages import Room

from ..text.formatting import from_to
from ..text.language import t, tc
from ..text.parsing import read_room_deal, read_whole_number


@dataclass(frozen=True)
class Term:
    label: str
    field: str
    """In the protocol's requests."""
    read: Callable[[str], object]
    takes: str = ""
    """What may be typed, unless there are only a few `values`."""
    values: tuple[str, ...] = ()

    @property
    def help(self) -> str:
        return self.takes or reduce(lambda one, other: t("{one} or {other}", one=one, other=other), self.values)


def _one_of(label: str, field: str, values: dict[str, object]) -> Term:
    def read(text: str) -> object:
        if text.lower() not in values:
            raise Refusal.of("bad_setting.not_one_of", text=quoted(text), values=", ".join(values))
        return values[text.lower()]

    return Term(label, field, read, values=tuple(values))


TERMS: Final = {
    "game": Term(tc("setting", "Game"), "game", lambda text: find_game(text).id, values=tuple(GAMES)),
    "seats": Term(t("Seats"), "seats", lambda text: read_whole_number(text, 2, 64), from_to(2, 64)),
    "deal": Term(tc("setting", "Deal"), "deal", read_room_deal, t("winnable, any, or a number")),
    "grade": _one_of(tc("setting", "Grade"), "grade", {it: it for it in ("any", *GRADES)}),
    "undo": _one_of(tc("setting", "Undo"), "undo", {it: it for it in get_args(Undo)}),
    "limit": Term(t("Minutes"), "limit_ms", lambda text: 60_000 * read_whole_number(text, 1, 120), from_to(1, 120)),
    "grace": Term(
        t("Seconds after the first win"),
        "grace_ms",
        lambda text: 1000 * read_whole_number(text, 0, 7200),
        from_to(0, 7200),
    ),
    "public": _one_of(t("Public"), "public", {"no": False, "yes": True}),
    "play": _one_of(t("I play too"), "play", {"yes": True, "no": False}),
}


def read_terms(typed: dict[str, str]) -> dict[str, Any]:
    """The request's fields for what was typed under each name."""
    return {TERMS[name].field: TERMS[name].read(text) for name, text in typed.items()}


def terms_of(room: Room) -> dict[str, str]:
    return {
        "game": room.game,
        "seats": str(room.seats),
        "deal": str(room.deal or ("winnable" if room.winnable else "any")),
        "grade": room.grade or "any",
        "undo": room.settings.undo,
        "limit": f"{room.settings.limit_ms / 60_000:g}",
        "grace": f"{room.settings.grace_ms / 1000:g}",
        "public": "yes" if room.public else "no",
    }
