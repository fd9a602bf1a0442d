"""The requests about tournaments."""

from typing import Annotated, Literal, TypeAlias

from pydantic import ConfigDict, Field

from kabal_engine import Undo
from kabal_engine.grade import Grade

from ..envelope import BaseRequest, DealNumber, ForPage, PageSize, Text
from ..parts import Model
from .parts import Action, Door, Format

MOST_ROUNDS = 50
BestOf: TypeAlias = Annotated[int, Field(ge=1, le=15)]


class Choices(Model):
    """A tournament's settings. One that is `null` or left out keeps its value, or has its default."""

    model_config = ConfigDict(strict=True)

    game: Text | None = None
    games: list[Text] | None = Field(None, min_length=1, max_length=MOST_ROUNDS)
    """In place of `game`: the game of each round in turn."""
    rounds: int | None = Field(None, ge=1, le=MOST_ROUNDS)
    """Default: 3, or as many as there are `deals`."""
    drop: int | None = Field(None, ge=0, le=MOST_ROUNDS)
    """Leave out so many of each player's worst rounds. Default: 0."""
    deals: list[DealNumber] | None = Field(None, max_length=MOST_ROUNDS)
    """Numbered deals for the first rounds of a series. Other rounds, and replayed ones, get secret deals."""
    grade: Grade | Literal["any"] | None = None
    """The [grade](grades.md) of its secret deals. Default: `any`."""
    best_of: BestOf | None = None
    """An odd number. Default: 1."""
    qualifiers: int | None = Field(None, ge=2, le=512)
    """Default: 4."""
    duration_ms: int | None = Field(None, ge=1_000, le=43_200_000)
    """Default: 30 minutes."""
    timed: bool | None = None
    """Default: whether `break_ms` is given."""
    break_ms: int | None = Field(None, ge=0, le=86_400_000)
    undo: Undo | None = None
    limit_ms: int | None = Field(None, ge=1_000, le=7_200_000)
    grace_ms: int | None = Field(None, ge=0, le=7_200_000)
    starts: int | None = Field(None, ge=0, lt=2**53)
    """When to start, in milliseconds since 1970, at most a year ahead. 0 is for starting by hand."""
    door: Door | None = None
    listed: bool | None = None
    bots: bool | None = None
    show_join_code: bool | None = None


class CreateTournament(Choices, BaseRequest):
    """Make a tournament, which you organise and are not entered in. Answered by `tournament`."""

    type: Literal["create_tournament"] = "create_tournament"
    name: Text
    format: Format = "series"
    club: Text | None = None
    """The code of a club that you organise. Its organisers direct the tournament, and its members need no join code."""


class JoinTournament(BaseRequest):
    """Enter, ask to be admitted, or accept an invitation. Answered by `tournament`."""

    type: Literal["join_tournament"] = "join_tournament"
    code: Text
    """The join code. The public code will do for one that is `listed`, or that you are invited to or have left."""


class LeaveTournament(BaseRequest):
    """Withdraw, resigning your run in it, or decline an invitation. Your results stay. Answered by `tournament`."""

    type: Literal["leave_tournament"] = "leave_tournament"
    code: Text


class SitOut(BaseRequest):
    """Be dealt no more races until you say otherwise. A race that you are in goes on. Answered by `tournament`."""

    type: Literal["sit_out"] = "sit_out"
    code: Text
    out: bool = True
    """`false` brings you back."""


class OfferMatch(BaseRequest):
    """Invite the other player in your room to a best-of-N match on the room's terms. Answered by `tournament`."""

    type: Literal["offer_match"] = "offer_match"
    best_of: BestOf = 3


class Direct(BaseRequest):
    """As an organiser, make a ruling. Answered by `tournament`."""

    type: Literal["direct"] = "direct"
    code: Text
    action: Action
    player: Text | None = None
    """An id or a name, for `admit`, `remove`, `add_organiser`, `drop_organiser` and `hand_over`."""
    round: int | None = Field(None, ge=1, le=1000)
    """For `void_round` and `replay_round`. Default: the present round."""
    run: Text | None = None
    """For `strike` and `restore`. With `void_round`, it makes only that run's duel void."""
    reason: Text | None = None
    """`strike` and `restore` need one. A strike's is for its player and the organisers; any other is public."""
    text: Text | None = None
    """For `notice`."""
    name: Text | None = None
    """For `set`: a new name."""
    settings: Choices | None = None
    """For `set`."""
    confirm: bool = False
    """A ruling that would undo part of a bracket is refused with `needs_confirmation` unless this is set."""


class FollowTournament(BaseRequest):
    """Be sent a tournament's changes, and `tournament_live` during its races. Answered by `tournament`.

    Entrants and organisers are sent its changes without asking. A connection follows one tournament at a time.
    """

    type: Literal["follow_tournament"] = "follow_tournament"
    code: Text | None
    """Either of its codes. `null` stops following, and is answered by `ok`."""


class GetTournament(BaseRequest):
    """Answered by `tournament`, with the whole table and bracket."""

    type: Literal["tournament"] = "tournament"
    code: Text
    """Either of its codes."""
    whole: bool = True
    """`false` cuts a large table and bracket short, as in the messages that are sent unasked."""


class GetTournaments(ForPage):
    """Answered by `tournaments`. Without `player` or `club`, it gives the listed ones that are coming or under way.

    Their makers take turns in that list, and those whose accounts are under a week old come last.
    """

    type: Literal["tournaments"] = "tournaments"
    player: Text | None = None
    """An id or a name: those that they have played in or organised, newest first."""
    club: Text | None = None
    """A club's code: its tournaments, newest first."""
    limit: PageSize = 20
    finished: bool = False
    """Without `player` or `club`: give the listed ones that have been played to a finish, newest first."""


class GetTournamentLive(BaseRequest):
    """Answered by `tournament_live`."""

    type: Literal["tournament_live"] = "tournament_live"
    code: Text


class GetTournamentRuns(ForPage):
    """Answered by `tournament_runs`."""

    type: Literal["tournament_runs"] = "tournament_runs"
    code: Text
    round: int | None = Field(None, ge=1, le=1000)
    player: Text | None = None
    """An id."""


class GetTournamentLog(BaseRequest):
    """Answered by `tournament_log`."""

    type: Literal["tournament_log"] = "tournament_log"
    code: Text
    after: int = Field(0, ge=0, lt=2**31)
    """Give the entries whose numbers are higher than this."""


class GetResults(BaseRequest):
    """Answered by `results`."""

    type: Literal["results"] = "results"
    after: int = Field(0, ge=0, lt=2**53)
    """The `number` of the last item that you have had."""
    club: Text | None = None
    """Only this club's."""


TournamentQuery: TypeAlias = (
    GetTournament | GetTournaments | GetTournamentLive | GetTournamentRuns | GetTournamentLog | GetResults
)
TournamentRequest: TypeAlias = (
    CreateTournament | JoinTournament | LeaveTournament | SitOut | OfferMatch | Direct | FollowTournament
)
