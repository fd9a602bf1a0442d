"""The objects in a club's messages."""

from typing import Literal, TypeAlias

from ..open_values import Open
from ..parts import Model, Player
from ..tournaments.parts import Format, State, TournamentSettings

Role: TypeAlias = Literal["organiser", "member", "left", "removed"]
Weekday: TypeAlias = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
ClubAction: TypeAlias = Literal[
    "set",
    "new_invitation",
    "end_invitation",
    "remove",
    "readmit",
    "add_organiser",
    "drop_organiser",
    "pause_weekly",
    "resume_weekly",
    "drop_weekly",
    "drop_season",
    "close",
]


class ClubMember(Player):
    """A player who is in a club."""

    organiser: bool


class Membership(Model):
    """A club that a player is in, or has been in."""

    code: str
    name: str
    role: Open[Role]
    joined: int
    """When they first joined, in milliseconds since 1970."""


class Weekly(Model):
    """A tournament that a club holds every week."""

    id: str
    name: str
    weekday: Open[Weekday]
    time: str
    """`HH:MM` on the clocks of the club's zone."""
    settings: TournamentSettings
    paused: bool


class SeasonTerms(Model):
    """Which tournaments a season covers, and how many of them count."""

    id: str
    name: str
    first: str
    """A date in the club's zone, as is `last`. Both are in the season."""
    last: str
    best: int
    """How many of each member's tournaments count."""


class SeasonEvent(Model):
    """A finished tournament in a season."""

    code: str
    name: str
    date: str
    """The day of its first race, in the club's zone."""


class SeasonRow(Model):
    """A member's line in a season's table."""

    rank: int
    """Equal points share a rank."""
    player: str
    name: str
    bot: bool
    points: int
    scores: list[int | None]
    """The points from each of the season's `events`, with `null` for one that they were not in."""
    dropped: list[int]
    """The places in `scores`, from 0, that do not count towards `points`."""
    left: bool = False
    """Whether they left the club before the season ended, and so rank below all who stayed."""


class ComingEvent(Model):
    """A tournament that is under way, open for entry, or planned."""

    uid: str
    """It stays the same when a planned tournament is made."""
    code: str | None
    """`null` until it has been made and can be entered."""
    name: str
    format: Open[Format]
    games: list[str]
    state: Open[State] | None
    starts: int | None
    """In milliseconds since 1970. `null` if an organiser is to start it by hand."""
    length_ms: int
    """About how long it will take."""
    entrants: int
