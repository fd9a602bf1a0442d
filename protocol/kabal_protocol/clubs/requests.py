"""The requests about clubs."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StringConstraints

from ..envelope import BaseRequest, Date, PageSize, Text
from ..tournaments.parts import Format
from ..tournaments.requests import Choices
from .parts import ClubAction, Weekday

MOST_SEASON_EVENTS = 120
TimeOfDay: TypeAlias = Annotated[str, StringConstraints(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")]


class CreateClub(BaseRequest):
    """Found a club, with yourself as its organiser. Answered by `club`."""

    type: Literal["create_club"] = "create_club"
    name: Text
    about: Text = ""
    zone: Text = "UTC"
    """A name from the IANA time zone database, such as `Europe/Oslo`, or its city alone."""


class JoinClub(BaseRequest):
    """Answered by `club`."""

    type: Literal["join_club"] = "join_club"
    code: Text
    """The club's invitation."""


class LeaveClub(BaseRequest):
    """You are taken out of its coming tournaments, and your results stay. Answered by `club`."""

    type: Literal["leave_club"] = "leave_club"
    code: Text


class ManageClub(BaseRequest):
    """As a club's organiser, change it. Answered by `club`."""

    type: Literal["manage_club"] = "manage_club"
    code: Text
    action: ClubAction
    player: Text | None = None
    """An id or a name, for `remove`, `readmit`, `add_organiser` and `drop_organiser`."""
    weekly: Text | None = None
    """An id, for `pause_weekly`, `resume_weekly` and `drop_weekly`."""
    season: Text | None = None
    """An id, for `drop_season`."""
    name: Text | None = None
    """For `set`: a new name. For `close`, which cannot be undone: the club's name, to confirm."""
    about: Text | None = None
    """For `set`."""
    zone: Text | None = None
    """For `set`."""


class AddWeekly(Choices, BaseRequest):
    """As a club's organiser, have a tournament held every week. Answered by `club`.

    It takes no `deals` or `starts`. Its rounds are timed by default, with a break of 30 seconds.
    """

    type: Literal["add_weekly"] = "add_weekly"
    club: Text
    name: Text
    format: Format = "series"
    weekday: Weekday
    time: TimeOfDay
    """`HH:MM` on the clocks of the club's zone."""


class SetSeason(BaseRequest):
    """As a club's organiser, add a season or change one. Answered by `club`."""

    type: Literal["set_season"] = "set_season"
    club: Text
    season: Text | None = None
    """The id of the one to change."""
    name: Text
    first: Date
    last: Date
    best: int = Field(ge=1, le=MOST_SEASON_EVENTS)
    """How many of each member's tournaments count."""


class GetClub(BaseRequest):
    """Answered by `club`."""

    type: Literal["club"] = "club"
    code: Text
    """Its code or its invitation."""


class GetClubs(BaseRequest):
    """Answered by `clubs`."""

    type: Literal["clubs"] = "clubs"


class GetClubDaily(BaseRequest):
    """For the club's members only. Answered by `club_daily`."""

    type: Literal["club_daily"] = "club_daily"
    code: Text
    game: Text
    date: Date | None = None
    """Default: today."""


class GetSeason(BaseRequest):
    """Answered by `season`."""

    type: Literal["season"] = "season"
    club: Text
    season: Text | None = None
    """An id or a name. Default: the latest that has begun, or else the first to come."""


class GetComing(BaseRequest):
    """Answered by `coming`."""

    type: Literal["coming"] = "coming"
    club: Text | None = None
    """Default: the server's own arenas, and the listed tournaments."""
    limit: PageSize = 20


ClubQuery: TypeAlias = GetClub | GetSeason | GetComing
ClubRequest: TypeAlias = (
    CreateClub | JoinClub | LeaveClub | ManageClub | AddWeekly | SetSeason | GetClubs | GetClubDaily
)
