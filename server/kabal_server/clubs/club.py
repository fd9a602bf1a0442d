"""A club and its parts as plain values."""

from dataclasses import dataclass
from typing import Final

from kabal_protocol.clubs.parts import Role, Weekday
from kabal_protocol.tournaments.parts import TournamentSettings

PRESENT: Final[list[Role]] = ["organiser", "member"]


@dataclass(slots=True)
class Club:
    code: str
    name: str
    about: str
    zone: str
    invitation: str | None
    closed: bool = False


@dataclass(slots=True)
class Member:
    """Also one who has left or been removed."""

    id: str
    name: str
    bot: bool
    banned: bool
    role: Role


@dataclass(slots=True)
class Weekly:
    id: str
    club: str
    name: str
    weekday: Weekday
    local_time: str
    settings: TournamentSettings
    due_wall: int | None
    """When to make its next tournament. None while it is paused."""
    empty_weeks: int = 0
