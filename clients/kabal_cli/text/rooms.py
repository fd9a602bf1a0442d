"""Wording for a room: its terms, its players, and the race that others are running in it."""

from typing import Final

from kabal_protocol.messages import Room

from .contests import labelled, title
from .formatting import clock, listed, short_number
from .language import t, tc
from .words import graded_deal, in_words

SETTINGS_CHANGED: Final = t("The host has changed the settings.")
COST_OF_REMOVAL: Final = t("They lose their seat, and cannot come back unless you allow it.")
COST_OF_HANDING_OVER: Final = t("You keep a seat, and only they can hand the room back.")


def describe_terms(room: Room) -> str:
    deal = t("deal {deal}", deal=room.deal) if room.deal else t("winnable deal") if room.winnable else t("any deal")
    if room.deal and room.contest and not room.racing and not room.deal_named:
        deal = t("a new numbered deal")
    if room.grade:
        deal = graded_deal(room.grade)
    settings = room.settings
    undo, grace = in_words(settings.undo), short_number(settings.grace_ms / 1000)
    return t(
        "{game}, {deal}, undo {undo}, {time}, {grace} s after a win",
        game=title(room.game),
        deal=deal,
        undo=undo,
        time=clock(settings.limit_ms),
        grace=grace,
    )


def describe_door(room: Room) -> str:
    host = next((labelled(seat) for seat in room.players if seat.id == room.host), t("nobody"))
    taken = len(room.players)
    if room.locked:
        return t("{taken} of {seats} seats, locked. Host: {host}", taken=taken, seats=room.seats, host=host)
    return t("{taken} of {seats} seats. Host: {host}", taken=taken, seats=room.seats, host=host)


def roll_call(room: Room, most: int | None = None) -> list[str]:
    """Those who are waited for come first. `most` is how many to name in each group."""
    names = {
        "waited_for": t("Not ready"),
        "racing": tc("players", "Racing"),
        "away": tc("players", "Away"),
        "ready": tc("players", "Ready"),
    }
    groups: dict[str, list[str]] = {group: [] for group in names}
    for seat in room.players:
        group = "away" if seat.away else "ready" if seat.ready else "racing" if seat.racing else "waited_for"
        groups[group].append(labelled(seat))
    return [f"{names[group]}: {listed(players, most)}" for group, players in groups.items() if players]
