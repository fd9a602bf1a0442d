"""Everything that a client can send."""

import operator
from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from kabal_engine import Undo
from kabal_engine.grade import Grade

from .account import GetAccount, SignOut
from .clubs.requests import ClubQuery, ClubRequest
from .envelope import AboutPlayer, DealNumber, ForPage, PageSize, Text
from .envelope import BaseRequest as BaseRequest
from .envelope import Date as Date
from .hosting import HostRequest
from .lobby.requests import GetLobby, LobbyRequest
from .moderation.requests import ModeratorRequest, PlayerModerationRequest
from .parts import Board, Control, Level, Settings, is_none
from .review import GetReview
from .stats import GetPlacing, StatsQuery
from .tournaments.requests import TournamentQuery, TournamentRequest

_DEFAULTS = Settings.model_fields


class Hello(BaseRequest):
    """The first request of every connection. Answered by `welcome`."""

    type: Literal["hello"] = "hello"
    protocol: int
    """Always 1."""
    name: Text | None = None
    """Makes a new player."""
    token: Text | None = None
    """Returns as the player who was given it."""
    code: Text | None = None
    """A link or recovery code: returns as the player who made it, with a new token."""
    key: Text | None = None
    """Random text. With it, a `name` or `code` can be repeated in case `welcome` is lost, and gives the same token:
    a recovery code for 30 days, and anything else for an hour."""
    bot: bool = False
    """Programs must say so. Fixed when the player is made."""
    control: Control = "take"
    """Whether to take control of the player from any other connection, only if none has it, or only to look.
    With `account`, a banned player too is let in, to send only `account`, `export`, `sign_out` and `delete_account`."""
    after_session: int | None = Field(None, ge=0, lt=2**31)
    """With `if_free`: the `session` of your last `welcome`. That connection does not count as another."""
    invitation: Text | None = Field(None, exclude_if=is_none)
    """With `name`, on an invitation-only server."""
    installation: Text | None = Field(None, exclude_if=is_none)
    """Random text that is the same for every account on this device. It is a weak sign in [evidence](fair-play.md)."""

    @model_validator(mode="after")
    def _names_someone(self) -> Self:
        if self.name is None and self.token is None and self.code is None:
            raise ValueError("give a name, or a token to return")
        return self


class Practice(BaseRequest):
    """Play alone. Answered by `run`."""

    type: Literal["practice"] = "practice"
    game: Text
    deal: DealNumber | None = None
    """Without it, a secret deal that is certified winnable."""
    undo: Undo = "free"
    grade: Grade | None = Field(None, exclude_if=is_none)
    """Asks for a certified deal of this [grade](grades.md). It cannot go with `deal`."""


class Queue(BaseRequest):
    """Wait for a quick match. Answered by `queued`; `room` and `countdown` follow when a rival is found."""

    type: Literal["queue"] = "queue"
    game: Text


class RaceBot(BaseRequest):
    """Race a house bot. Answered by `room`; `countdown` follows."""

    type: Literal["race_bot"] = "race_bot"
    game: Text
    level: Level = "medium"


class CreateRoom(BaseRequest):
    """Open a room and take its first seat. Answered by `room`."""

    type: Literal["create_room"] = "create_room"
    game: Text
    seats: int = Field(2, ge=2, le=64)
    deal: DealNumber | Literal["winnable", "any"] | None = None
    """A number, or a secret deal: `any`, or by default one that is certified `winnable`."""
    undo: Undo = "free"
    limit_ms: int = Field(_DEFAULTS["limit_ms"].default, ge=1_000, le=7_200_000)
    grace_ms: int = Field(_DEFAULTS["grace_ms"].default, ge=0, le=7_200_000)
    public: bool = False
    """Whether `races` lists it. Anyone with its code can watch, and can take a free seat."""
    grade: Grade | None = Field(None, exclude_if=is_none)
    """Asks for certified deals of this [grade](grades.md). Wins on them go on no board of fastest wins."""


class JoinRoom(BaseRequest):
    """Take a seat. Answered by `room`."""

    type: Literal["join_room"] = "join_room"
    code: Text
    """The room's code in any letter case, or a link that holds it."""


class Ready(BaseRequest):
    """Agree to race. Answered by `room`. The countdown begins once every seat is filled and ready."""

    type: Literal["ready"] = "ready"
    ready: bool = True
    """`false` takes it back."""
    revision: int | None = Field(None, exclude_if=is_none)
    """The room's `revision` as you last saw it. If the settings have changed since, you get `settings_changed`."""


class Start(BaseRequest):
    """As host, start a race between you and those who are ready. The others keep their seats. Answered by `room`."""

    type: Literal["start"] = "start"
    play: bool = Field(True, exclude_if=bool)
    """If false, you are not dealt in, and at least two others must be ready. Send `watch` to follow the race."""


class Rematch(BaseRequest):
    """Agree to race the room again on a new deal. Answered by `room`. It starts when all who remain agree."""

    type: Literal["rematch"] = "rematch"
    revision: int | None = Field(None, exclude_if=is_none)
    """The room's `revision` as you last saw it. If the settings have changed since, you get `settings_changed`."""


class Leave(BaseRequest):
    """Leave the queue or the room, resigning a race under way. Answered by `ok`."""

    type: Literal["leave"] = "leave"
    resign: bool = Field(True, exclude_if=bool)
    """If false, it is refused with `run_in_progress` rather than resign a race that you have yet to hear of."""


class MakeMove(BaseRequest):
    """Make a move. Answered by `moved` once it is saved."""

    type: Literal["move"] = "move"
    run: Text
    seq: int = Field(ge=0, lt=2**53)
    """One more than the number of moves that the run has had."""
    move: Text


class Resign(BaseRequest):
    """Give up a run. Answered by `finished`, which for a run that has ended already says how it did."""

    type: Literal["resign"] = "resign"
    run: Text


class Sync(BaseRequest):
    """Ask for one of your runs as it stands. Answered by `run`; `finished` and `result` follow if they are due."""

    type: Literal["sync"] = "sync"
    run: Text


class Ping(BaseRequest):
    """Answered by `ok`: at once, or in its turn if it has an `id`. For browsers, which cannot send a WebSocket ping."""

    type: Literal["ping"] = "ping"


class GetHint(BaseRequest):
    """Ask for advice on a practice run. Answered by `hint`."""

    type: Literal["hint"] = "hint"
    run: Text


class PlayDaily(BaseRequest):
    """Start today's daily, or resume it. Answered by `run`."""

    type: Literal["daily"] = "daily"
    game: Text
    date: Date | None = None
    """A past daily, to play as practice."""


class CreateChallenge(BaseRequest):
    """Play a fresh deal that friends can then try. Answered by `run`, whose `code` is what you pass on."""

    type: Literal["create_challenge"] = "create_challenge"
    game: Text
    deal: DealNumber | Literal["winnable", "any"] | None = Field(None, exclude_if=is_none)
    """A number, or a secret deal: `any`, or by default one that is certified `winnable`."""
    undo: Undo | None = Field(None, exclude_if=is_none)
    """Default: `free`."""
    limit_ms: int | None = Field(None, ge=1_000, le=7_200_000, exclude_if=is_none)
    """How long each attempt may last. Default: 15 minutes."""


class JoinChallenge(BaseRequest):
    """Start your one attempt at a challenge, or resume it. Answered by `run`."""

    type: Literal["join_challenge"] = "join_challenge"
    code: Text


class Watch(BaseRequest):
    """Follow a room's races, or a challenge. Answered by `contest`; more of those and `progress` follow."""

    type: Literal["watch"] = "watch"
    code: Text | None
    """`null` stops watching, and is answered by `ok`."""


class GetContest(BaseRequest):
    """Answered by `contest`."""

    type: Literal["contest"] = "contest"
    contest: Text
    """A contest's id, or the code of a room or challenge."""
    player: Text | None = None
    """A player's id. A daily's standings are cut short, but keep this player's."""
    tournament: Text | None = Field(None, exclude_if=is_none)
    """Its tournament's code. Without it, a stranger to an unlisted one is shown only wins that can set records."""


class GetGames(BaseRequest):
    """Answered by `games`."""

    type: Literal["games"] = "games"


class GetRaces(BaseRequest):
    """Answered by `races`."""

    type: Literal["races"] = "races"


class GetDailies(AboutPlayer):
    """Answered by `dailies`."""

    type: Literal["dailies"] = "dailies"


class GetDailyRuns(ForPage):
    """Answered by `daily_runs`, once that daily has closed."""

    type: Literal["daily_runs"] = "daily_runs"
    game: Text
    date: Date


class GetLeaderboard(BaseRequest):
    """Answered by `leaderboard`. Without `around`, `after` or `before`, it gives the top."""

    type: Literal["leaderboard"] = "leaderboard"
    game: Text
    board: Board = "fastest"
    """`fastest` is for all time, and `week` the same for one week. `streak` is each player's longest."""
    date: Date | None = None
    """For `daily`, its date; for `week`, any day in it. Default: today."""
    around: Text | None = None
    """A player's id or name. If they are not on the board, the top is given."""
    after: Text | None = None
    """The `after` of another page."""
    before: Text | None = None
    """The `before` of another page."""
    limit: PageSize = 20
    bots: bool = Field(False, exclude_if=operator.not_)
    """Gives the ladder of declared bots, whatever `board` says."""


class GetProfile(AboutPlayer):
    """Answered by `profile`."""

    type: Literal["profile"] = "profile"


class GetHistory(AboutPlayer, ForPage):
    """Answered by `history`."""

    type: Literal["history"] = "history"
    before: Text | None = None
    """The `before` of the page after."""
    practice: bool = True
    """Whether your own history lists practice."""
    untouched: bool = True
    """Whether your own history lists practice in which you made no move."""
    limit: PageSize = 20


class GetVersus(AboutPlayer):
    """Answered by `versus`."""

    type: Literal["versus"] = "versus"
    rival: Text


class GetCode(BaseRequest):
    """Make a one-use code to give in `hello`, in place of any earlier one. Answered by `code`."""

    type: Literal["code"] = "code"
    purpose: Literal["link", "recovery"]
    """`link` adds a device, and lasts ten minutes. `recovery` lasts until used, and revokes every other token."""


class GetDevices(BaseRequest):
    """Answered by `devices`."""

    type: Literal["devices"] = "devices"


class Revoke(BaseRequest):
    """Revoke other devices' tokens, and with them every link and recovery code. Answered by `devices`."""

    type: Literal["revoke"] = "revoke"
    device: Text | None = None
    """Without it, every token but the one in use."""


class Rename(BaseRequest):
    """Answered by `renamed`."""

    type: Literal["rename"] = "rename"
    name: Text


class GetExport(ForPage):
    """Answered by `export`."""

    type: Literal["export"] = "export"


class DeleteAccount(BaseRequest):
    """Delete the player for good. Their runs stay, without their name. Answered by `ok`; the socket then closes."""

    type: Literal["delete_account"] = "delete_account"
    confirm: Text
    """The player's name."""


Query: TypeAlias = (
    GetContest
    | GetGames
    | GetRaces
    | GetLobby
    | GetDailies
    | GetDailyRuns
    | GetLeaderboard
    | GetProfile
    | GetHistory
    | GetVersus
    | GetReview
    | StatsQuery
    | TournamentQuery
    | ClubQuery
)
"""These change nothing, and need no account unless the server is by invitation only."""

AccountRequest: TypeAlias = GetAccount | GetExport | SignOut | DeleteAccount
"""These are all that a banned player can send."""

Request: TypeAlias = (
    Hello
    | Practice
    | Queue
    | RaceBot
    | CreateRoom
    | JoinRoom
    | Ready
    | Start
    | Rematch
    | Leave
    | HostRequest
    | MakeMove
    | Resign
    | Sync
    | Ping
    | GetHint
    | PlayDaily
    | CreateChallenge
    | JoinChallenge
    | LobbyRequest
    | Watch
    | Query
    | GetCode
    | GetDevices
    | Revoke
    | Rename
    | GetPlacing
    | AccountRequest
    | TournamentRequest
    | ClubRequest
    | PlayerModerationRequest
    | ModeratorRequest
)
