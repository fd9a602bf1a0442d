"""Wording for a room: its terms, its players, and the race that others are running in it."""

from typing import Final

from kabal_protocol.messages import Room

from .contests import labelled, title
from .formatting import clock, listed

SETTINGS_CHANGED: Final = "The host has changed the settings."
COST_OF_REMOVAL: Final = "They lose their seat, and cannot come back unless you allow it."
COST_OF_HANDING_OVER: Final = "You keep a seat, and only they can hand the room back."


def describe_terms(room: Room) -> str:
    deal = f"deal {room.deal}" if room.deal else "winnable deal" if room.winnable else "any deal"
    if room.deal and room.contest and not room.racing and not room.deal_named:
        deal = "a new numbered deal"
    settings = room.settings
    return (
        f"{title(room.game)}, {deal}, undo {settings.undo}, {clock(settings.limit_ms)}, "
        f"{settings.grace_ms / 1000:g} s after a win"
    )


def describe_door(room: Room) -> str:
    host = next((labelled(seat) for seat in room.players if seat.id == room.host), "nobody")
    return f"{len(room.players)} of {room.seats} seats{', locked' * room.locked}. Host: {host}"


def roll_call(room: Room, most: int | None = None) -> list[str]:
    """Those who are waited for come first. `most` is how many to name in each group."""
    groups: dict[str, list[str]] = {"Not ready": [], "Racing": [], "Away": [], "Ready": []}
    for seat in room.players:
        group = "Away" if seat.away else "Ready" if seat.ready else "Racing" if seat.racing else "Not ready"
        groups[group].append(labelled(seat))
    return [f"{group}: {listed(names, most)}" for group, names in groups.items() if names]
