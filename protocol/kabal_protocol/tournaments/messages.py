"""The messages about tournaments."""

from typing import Any, Literal, TypeAlias

from pydantic import Field

from ..envelope import BaseMessage, Page
from ..open_values import Open
from ..parts import Player, is_none
from .parts import (
    BracketMatch,
    FeedItem,
    LiveRace,
    OwnPart,
    Round,
    Ruling,
    State,
    TableRow,
    TournamentBrief,
    TournamentRun,
    TournamentSettings,
)
from .situation import Situation


class Tournament(BaseMessage):
    """A tournament as it stands. Its entrants, organisers and followers are sent it when it changes."""

    type: Literal["tournament"] = "tournament"
    code: str
    """It lets anyone who has it watch."""
    name: str
    state: Open[State]
    version: int
    """It rises with every change. Ignore a message whose version is lower than one that you have."""
    settings: TournamentSettings
    club: str | None
    """Its club's code. Only for the club's members."""
    organisers: list[Player]
    """Empty for a match between two players, and for the server's own tournaments."""
    round: int
    """The round that was started last, or 0."""
    rounds: list[Round]
    """Those of its series that have been started."""
    racing: bool
    """Whether any of its races is under way."""
    next_at: int | None
    """When it starts, or when its next timed round does, on the same clock as `now` in `welcome`."""
    ends_at: int | None
    """When an arena makes its last pair. `null` while it is paused."""
    held_until: int | None = None
    """When it stops waiting for a ruling on a held run that decides its winner, or a cup's cut."""
    entrants: int
    """How many lines the whole table has."""
    standings: list[TableRow]
    """Of more than 64 entrants, only the top 20, except in answer to the `tournament` request."""
    bracket: list[BracketMatch]
    """Of more than 64 entrants, only the last four rounds, except in answer to the `tournament` request."""
    rulings: list[Ruling]
    """The latest 20, oldest first. `tournament_log` has them all."""
    log_length: int
    winning_run: str | None
    """Once it has finished, the winner's best run."""
    shown_join_code: str | None
    """The join code, if the organiser has chosen to show it to everyone."""
    situation: Situation = Field(default_factory=Situation)
    """How it stands, in words for anyone. `you` has a player's own."""
    join_code: str | None = Field(None, exclude_if=is_none)
    """Only for organisers."""
    deals: list[int] | None = Field(None, exclude_if=is_none)
    """Only for organisers: the numbered deals."""
    pending: list[Player] | None = Field(None, exclude_if=is_none)
    """Only for organisers: those who are waiting to be admitted."""
    removed: list[Player] | None = Field(None, exclude_if=is_none)
    """Only for organisers, who can admit them again."""
    you: OwnPart | None = Field(None, exclude_if=is_none)
    """Only for its organisers, and for those who have asked to join."""


class Tournaments(Page):
    """A page of a list of tournaments."""

    type: Literal["tournaments"] = "tournaments"
    tournaments: list[TournamentBrief]


class TournamentLive(BaseMessage):
    """A tournament's races that are under way. Followers are sent it every second or so, and once when none is left."""

    type: Literal["tournament_live"] = "tournament_live"
    code: str
    races: list[LiveRace]
    """At most 8: those of the best placed players."""
    more: int
    """How many others are under way."""


class TournamentRuns(BaseMessage):
    """A page of a tournament's ended runs, newest race first."""

    type: Literal["tournament_runs"] = "tournament_runs"
    code: str
    runs: list[TournamentRun]
    after: str | None = None
    """Ask with this for the next page. `null` on the last."""


class TournamentLog(BaseMessage):
    """A page of a tournament's signed log, oldest first."""

    type: Literal["tournament_log"] = "tournament_log"
    code: str
    entries: list[dict[str, Any]]
    """Every entry as it was signed. [Fair play](fair-play.md) gives the format."""
    rulings: list[Ruling]
    """Those of them that are rulings, with names and sentences."""
    after: int | None
    """Ask with this for the next page. `null` on the last."""


class Results(BaseMessage):
    """The feed of finished tournaments, oldest first. Ask again with `after` to miss none.

    Without `club`, it has the listed ones, your own and your clubs'.
    """

    type: Literal["results"] = "results"
    results: list[FeedItem]
    after: int
    """The `number` of the last item here, or what you asked with if there is none."""


TournamentMessage: TypeAlias = Tournament | Tournaments | TournamentLive | TournamentRuns | TournamentLog | Results
