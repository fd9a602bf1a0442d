"""The menu in which a tournament's settings are chosen, whether it is being made or changed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, TypeVar

from kabal_client import Client
from kabal_engine import GAMES, Refusal
from kabal_engine.grade import GRADES
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import TournamentSettings

from ...text.contests import in_turn, title
from ...text.formatting import from_to, moment_as_typed, short_number
from ...text.language import t, tc
from ...text.parsing import read_deal_list, read_start, read_whole_number
from ...text.server_words import refusal_text
from ...text.words import in_words
from ..dialogs import Dialogs
from ..widgets.choices import next_after

T = TypeVar("T")
_SERIES, _BRACKET = ("series", "cup"), ("knockout", "cup")


@dataclass(frozen=True)
class _Field:
    """It steps through its `values`, or else its `question` is asked and the answer is `read`."""

    name: str
    label: str
    show: Callable[[Any], str] = str
    values: tuple[Any, ...] = ()
    question: str = ""
    read: Callable[[str], Any] = str
    formats: tuple[str, ...] = ("series", "knockout", "cup", "arena")


def _number(name: str, label: str, least: int, most: int, unit: int = 1, **more: Any) -> _Field:
    def read(typed: str) -> int:
        return unit * read_whole_number(typed, least, most)

    return _Field(
        name, label, lambda value: short_number(value / unit), question=from_to(least, most), read=read, **more
    )


def _switch(name: str, label: str, **more: Any) -> _Field:
    return _Field(name, label, lambda value: in_words("yes" if value else "no"), (False, True), **more)


_FIELDS: Final = {
    "n": _Field("name", t("Name"), question=t("What the players will see")),
    "f": _Field("format", t("Format"), in_words, ("series", "knockout", "cup", "arena")),
    "g": _Field(
        "games", tc("setting", "Game"), lambda it: in_turn([*map(title, it)]), (*([it] for it in GAMES), list(GAMES))
    ),
    "h": _Field("grade", tc("setting", "Grade"), in_words, ("any", *GRADES)),
    "r": _number("rounds", t("Rounds"), 1, 50, formats=_SERIES),
    "w": _number("drop", t("Worst rounds left out"), 0, 49, formats=_SERIES),
    "q": _number("qualifiers", t("Players in the knockout"), 2, 512, formats=("cup",)),
    "b": _Field("best_of", t("Best of"), values=(1, 3, 5, 7, 9), formats=_BRACKET),
    "l": _number("duration_ms", t("Minutes of pairing"), 1, 720, 60_000, formats=("arena",)),
    "s": _Field(
        "starts",
        tc("setting", "Start"),
        lambda it: moment_as_typed(it) if it else "manual",
        question=t("19:30, 2030-03-14 19:30, +10 for in ten minutes, or manual"),
        read=read_start,
    ),
    "a": _switch("timed", t("Rounds start by themselves"), formats=_SERIES),
    "k": _number("break_ms", t("Seconds of break"), 0, 86_400, 1000, formats=("series", *_BRACKET)),
    "d": _Field("door", t("Door"), in_words, ("open", "approval", "locked")),
    "t": _number("limit_ms", t("Minutes for a deal"), 1, 120, 60_000),
    "x": _number("grace_ms", t("Seconds after the first win"), 0, 7200, 1000),
    "u": _Field("undo", tc("setting", "Undo"), in_words, ("free", "no-peek", "off")),
    "e": _Field(
        "deals",
        t("Deals"),
        lambda it: ", ".join(map(str, it)) or "secret",
        question=t("Their numbers, or secret"),
        read=read_deal_list,
        formats=_SERIES,
    ),
    "p": _switch("listed", t("Listed for anyone to join")),
    "m": _switch("bots", t("Bots may join")),
    "c": _switch("show_join_code", t("The audience sees the join code")),
}


def _values_of(name: str, settings: TournamentSettings, deals: list[int]) -> dict[str, Any]:
    return dict(settings) | {"name": name, "deals": deals, "grade": settings.grade or "any"}


class TournamentForm:
    """If the server refuses the settings, the form says why and keeps what was chosen."""

    def __init__(self, dialogs: Dialogs, client: Client) -> None:
        self._dialogs, self._tournaments = dialogs, client.tournaments

    async def create(self, club: str | None = None) -> Tournament | None:
        return await self._new(t("Create it"), partial(self._tournaments.create, club=club))

    async def repeat(self, send: Callable[..., Awaitable[T]]) -> T | None:
        """The terms of a weekly tournament."""
        return await self._new(t("Add it"), send, ("starts", "deals"), timed=True, break_ms=30_000)

    async def _new(
        self, verb: str, send: Callable[..., Awaitable[T]], fixed: tuple[str, ...] = (), **usual: Any
    ) -> T | None:
        if not (name := await self._dialogs.question(t("A new tournament"), t("Its name:"))):
            return None
        settings = TournamentSettings(format="series", games=[self._dialogs.settings.game.id], **usual)
        values = _values_of(name, settings, [])

        async def submit() -> T:
            return await send(**{it.name: values[it.name] for it in _FIELDS.values() if values["format"] in it.formats})

        return await self._fill(verb, values, submit, fixed)

    async def change(self, tournament: Tournament) -> Tournament | None:
        before = _values_of(tournament.name, tournament.settings, tournament.deals or [])
        values = dict(before)

        async def submit() -> Tournament:
            changed = {name: value for name, value in values.items() if value != before[name]}
            if "break_ms" in changed:
                changed["timed"] = values["timed"]  # Or the server would take a break to mean timed rounds.
            name = changed.pop("name", None)
            return await self._tournaments.direct(tournament.code, "set", name=name, settings=changed)

        fixed = ("format",) if tournament.state == "open" else ("format", "starts")
        return await self._fill(t("Save the changes"), values, submit, fixed)

    async def _fill(
        self, verb: str, values: dict[str, Any], submit: Callable[[], Awaitable[T]], fixed: tuple[str, ...]
    ) -> T | None:
        problem, key = "", None
        while True:
            fields = {key: it for key, it in _FIELDS.items() if values["format"] in it.formats and it.name not in fixed}
            choices = {"o": verb} | {key: f"{it.label}: {it.show(values[it.name])}" for key, it in fields.items()}
            if not (key := await self._dialogs.menu(t("Settings"), choices, problem, at=key)):
                return None
            try:
                if key == "o":
                    return await submit()
                values[fields[key].name], problem = await self._next_value(fields[key], values[fields[key].name]), ""
            except Refusal as refusal:
                problem = refusal_text(refusal)

    async def _next_value(self, field: _Field, value: Any) -> Any:
        if field.values:
            return next_after(value, field.values)
        typed = await self._dialogs.question(field.label, f"{field.question}:", field.show(value))
        return field.read(typed) if typed and typed != field.show(value) else value
