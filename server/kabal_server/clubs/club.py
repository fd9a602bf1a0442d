"""A club and its parts as plain values."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from kabal_protocol.clubs.parts import Role, Weekday
from kabal_protocol.tournaments.parts import TournamentSettings

PRESENT: Final[list[Role]] = ["organiser", "member"]
BeforeBan: TypeAlias = Literal["member", "organiser", "last_organiser"]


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
    gone_wall: int | None
    """When they left, were removed or were banned."""
    before_ban: BeforeBan | None
    stand_in: bool
    """Whether they organise it only until a banned organiser is back."""


@dataclass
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


def successor_among(members: list[Member]) -> Member:
    """Of those who are alike, the one who joined first."""
    return min(members, key=lambda it: (it.banned, it.role != "organiser", it.bot))
