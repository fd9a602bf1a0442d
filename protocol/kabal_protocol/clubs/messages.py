"""The messages about clubs."""

from typing import Literal, TypeAlias

from ..envelope import BaseMessage
from ..listings import BoardEntry
from ..open_values import Open
from ..parts import Player
from .parts import ClubMember, ComingEvent, Membership, Role, SeasonEvent, SeasonRow, SeasonTerms, Weekly


class Club(BaseMessage):
    """A club, as far as the one who asks may see it."""

    type: Literal["club"] = "club"
    code: str
    """Public. It does not let anyone join."""
    name: str
    about: str
    zone: str
    """The time zone of its weekly tournaments and its seasons, such as `Europe/Oslo`."""
    closed: bool
    size: int
    """How many members it has."""
    weeklies: list[Weekly]
    seasons: list[SeasonTerms]
    """The latest first."""
    role: Open[Role] | None
    """That of the one who asks. `null` if they have never joined."""
    invited: bool
    """Whether it was asked for by its invitation."""
    members: list[ClubMember] | None
    """Only for members."""
    invitation: str | None
    """Only for organisers, and `null` while the club takes no new members."""
    removed: list[Player] | None
    """Only for organisers, who can readmit them."""


class Clubs(BaseMessage):
    """The clubs that you are in."""

    type: Literal["clubs"] = "clubs"
    clubs: list[Membership]


class ClubDaily(BaseMessage):
    """A daily's board, with only a club's members on it."""

    type: Literal["club_daily"] = "club_daily"
    code: str
    game: str
    date: str
    entries: list[BoardEntry]


class Season(BaseMessage):
    """A season's table."""

    type: Literal["season"] = "season"
    club: str
    club_name: str
    terms: SeasonTerms
    events: list[SeasonEvent]
    """Oldest first."""
    players: int
    """How many lines the whole table has."""
    standings: list[SeasonRow]
    """One page from the top, and your own line. The spreadsheet has them all."""


class Coming(BaseMessage):
    """Tournaments that are under way, and then those that are to come, soonest first."""

    type: Literal["coming"] = "coming"
    events: list[ComingEvent]
    calendar_key: str | None = None
    """On an invitation-only server: the `key` with which your calendar program can read `/api/calendar.ics`."""


ClubMessage: TypeAlias = Club | Clubs | ClubDaily | Season | Coming
