"""Everything that the server can send."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import Field

from kabal_engine import Refusal
from kabal_engine.grade import Grade

from .account import AccountSummary
from .clubs.messages import ClubMessage
from .clubs.parts import Membership
from .envelope import BaseMessage as BaseMessage
from .envelope import Page
from .listings import BoardEntry, DailyStatus, Device, ExportedRun, GameInfo, GameRecord, PastRun, PublicRace, Tally
from .lobby.messages import LobbyMessage
from .lobby.parts import DuelOffer
from .moderation.messages import ModerationMessage
from .moderation.parts import OwnModeration
from .open_values import Open
from .parts import (
    Board,
    CardName,
    Entrant,
    Finish,
    Ghost,
    Kind,
    OpenChallenge,
    Outcome,
    Phrase,
    PlayedMove,
    Player,
    PlayerProgress,
    RoomKind,
    Seat,
    Settings,
    Standing,
    TableView,
    is_none,
)
from .review import Review
from .stats import StatsMessage
from .tournaments.messages import TournamentMessage


class Welcome(BaseMessage):
    """The server has accepted your `hello`. Your room, your live run and any results that you missed follow."""

    type: Literal["welcome"] = "welcome"
    player: Player
    token: str
    """Keep it secret, and send it in `hello` to return."""
    now: int
    """The server's time, in milliseconds since 1970."""
    run: str | None = None
    """Your live run, if you have one."""
    room: str | None = None
    """The code of the room in which you have a seat."""
    control: bool = True
    """Whether this connection may play. If not, `run` and `room` are `null`, and `whereabouts` follows."""
    session: int = 0
    """Numbers the connections that have had control of this player. Give it as `after_session` when you reconnect."""
    last_run: str | None = None
    """Your latest run, if it ended in the last hour or while you were away. `sync` shows how it ended."""
    removed_from: str | None = None
    """The code of a room whose host removed you while you were away. You are told once."""
    challenges: list[OpenChallenge] = Field(default_factory=list)
    """The latest challenges that you have played and that are still open."""
    tournaments: list[str] = Field(default_factory=list)
    """The codes of the unfinished tournaments that you organise, are entered in, or are waiting to enter."""
    duels: list[DuelOffer] = Field(default_factory=list)
    """The open challenges by name that you have made or been sent."""


class Whereabouts(BaseMessage):
    """What you have under way. A connection that only looks is sent this after `welcome`, and when it changes."""

    type: Literal["whereabouts"] = "whereabouts"
    connected: bool
    """Whether another connection has control."""
    playing: Open[Kind] | None
    """The kind of your live run."""
    room: str | None
    """The code of the room in which you have a seat."""
    queued: str | None
    """The game for which you await a quick match."""
    game: str | None = None
    """The game of your contest, or else of your room, your search or your practice."""


class Ok(BaseMessage):
    """The server has done what you asked."""

    type: Literal["ok"] = "ok"


class Error(BaseMessage):
    """A request was refused, and changed nothing."""

    type: Literal["error"] = "error"
    code: str
    message: str
    """A sentence to show to the player."""
    run: str | None = Field(None, exclude_if=is_none)
    """With `seq`, names a refused move."""
    seq: int | None = Field(None, exclude_if=is_none)
    key: str | None = Field(None, exclude_if=is_none)
    """Names the sentence, for a client that translates it. Show `message` if you do not know the key."""
    params: dict[str, Any] | None = Field(None, exclude_if=is_none)
    """The values that were filled into the sentence, if it has any."""

    @classmethod
    def of(cls, refusal: Refusal, **fields: Any) -> Self:
        return cls(code=refusal.code, message=refusal.message, key=refusal.key, params=refusal.params or None, **fields)

    def refusal(self) -> Refusal:
        """What a client raises. It keeps the server's sentence, since a later server has keys that we lack."""
        refusal = Refusal(self.code, self.message)
        refusal.key, refusal.params = self.key, self.params or {}
        return refusal


class Paused(BaseMessage, Phrase):
    """The server has stopped play because it cannot save, or has resumed it."""

    type: Literal["paused"] = "paused"
    paused: bool
    """While it is `true`, clocks stand still and moves wait. When it turns `false`, send `sync` to set your clock."""
    message: str
    """A sentence to show to the player."""


class Queued(BaseMessage):
    """You are waiting for a rival. A dropped connection leaves the queue."""

    type: Literal["queued"] = "queued"
    game: str


class Waiting(BaseMessage, Phrase):
    """No winnable deal is ready for you yet. What you asked for goes ahead as soon as one is."""

    type: Literal["waiting"] = "waiting"
    game: str
    message: str
    """A sentence to show to the player."""
    place: int | None = None
    """Your place in the line, from 1. It is sent again as it changes. `null` while you wait out your rate limit."""


class Room(BaseMessage):
    """Your room, sent whenever it changes."""

    type: Literal["room"] = "room"
    code: str
    kind: Open[RoomKind]
    """`private` was opened by a player; the server opens the others, and nobody else can join them."""
    game: str
    seats: int
    deal: int | None
    """The number of its latest deal, or the one that the host has named for the next race. `null` for secret deals."""
    winnable: bool
    """Whether its deals are certified winnable."""
    settings: Settings
    host: str | None
    """The id of the player who runs the room: the first in `players` who is not away."""
    contest: str | None
    """The id of its latest race."""
    players: list[Seat]
    racing: bool = False
    """Whether that race is still under way. The next cannot start until it has closed."""
    public: bool = False
    """Whether `races` lists it."""
    locked: bool = False
    """Whether the host keeps newcomers out."""
    deal_named: bool = False
    """Whether `deal` is for the next race, although the room has raced before."""
    revision: int = 0
    """How many times the host has changed the settings."""
    removed: list[Player] = Field(default_factory=list)
    """Those whom the host has removed and not readmitted: the latest 16, newest first. Each is sent one last `room`."""
    grade: Open[Grade] | None = None
    """The grade of its deals, if the host has asked for one."""


class Countdown(BaseMessage):
    """A race is about to start. No card is sent until it does. Every seat's `ready` goes back to `false`."""

    type: Literal["countdown"] = "countdown"
    contest: str
    game: str
    starts_at: int
    """When the race starts, on the same clock as `now` in `welcome`."""
    commitment: str | None
    """`null` for a numbered deal."""
    players: list[Entrant]
    """In a race of more than 64, only you."""
    tournament: str | None = None
    """The code of the tournament that the race is part of."""


class RunState(BaseMessage):
    """A run as it stands: at its start, after `welcome`, and in answer to `sync`."""

    type: Literal["run"] = "run"
    run: str
    contest: str
    game: str
    kind: Open[Kind]
    deal: int | None
    """`null` for a secret deal."""
    commitment: str | None
    """`null` for a numbered deal."""
    winnable: bool
    """Whether the server holds a winning line for the deal."""
    settings: Settings
    seq: int
    """How many moves the run has had."""
    table: TableView
    opening: TableView
    """The first table."""
    moves: list[PlayedMove]
    elapsed_ms: int
    limit_ms: int
    """The run ends when `elapsed_ms` reaches this."""
    outcome: Open[Outcome] | None = None
    """`null` while the run is live."""
    players: list[Entrant]
    """You, and in a race of up to 64 your rivals."""
    tournament: str | None = None
    """The code of the tournament that the race is part of."""
    rated: bool = False
    date: str | None = None
    """A daily's date, also when a past one is played as practice."""
    code: str | None = None
    """A challenge's code."""
    ghosts: list[Ghost] = Field(default_factory=list)
    """Those who finished a challenge before you began."""
    grade: Open[Grade] | None = None
    """The deal's grade, whether or not it was asked for. Only certified deals have one."""


class Moved(BaseMessage):
    """A move was accepted, and is saved."""

    type: Literal["moved"] = "moved"
    run: str
    seq: int
    shown: list[CardName]
    """The cards that it turned up or dealt, by column from left to right."""


class Hint(BaseMessage):
    """Advice, worked out from only the cards that you can see."""

    type: Literal["hint"] = "hint"
    run: str
    seq: int
    """The advice is for the table after this many moves."""
    verdict: Open[Literal["won", "unwinnable", "unknown"]]
    """`won`: the moves win. `unwinnable`: proved lost, unless moves are taken back."""
    moves: list[str]
    """A line to follow. It may be empty."""


class Progress(BaseMessage):
    """The players who have moved since the last `progress`. A few a second at most."""

    type: Literal["progress"] = "progress"
    contest: str
    players: list[PlayerProgress]


class Limit(BaseMessage):
    """Someone has won, so the race's other runs now have less time."""

    type: Literal["limit"] = "limit"
    contest: str
    limit_ms: int


class Finished(BaseMessage, Finish):
    """A run has ended. Sent to its player, and to everyone in its race or challenge."""

    type: Literal["finished"] = "finished"


class Result(BaseMessage):
    """A contest has closed. After a dropped connection it may come twice."""

    type: Literal["result"] = "result"
    contest: str
    game: str
    kind: Open[Kind]
    deal: int | None
    seed: str | None
    """The secret deal's seed, or `null` for a numbered deal."""
    standings: list[Standing]
    """For a daily, or a race of more than 64: the top 20, and you."""
    tournament: str | None = None
    """The code of the tournament that the race is part of."""
    date: str | None = None
    """A daily's date."""


class ContestState(BaseMessage):
    """A contest as a spectator sees it. Until it closes, it shows only the players' progress and finishes."""

    type: Literal["contest"] = "contest"
    contest: str | None
    """`null` for a room that has yet to race."""
    code: str | None
    """The code of the room or challenge, if you asked by that code."""
    game: str
    kind: Open[Kind]
    settings: Settings
    elapsed_ms: int | None
    """The time since the start of a race that has not closed. It is negative during the countdown."""
    entry_ends: int | None
    """When a challenge or daily stops taking players."""
    players: list[Entrant]
    standings: list[Standing]
    """The standings of the runs that have ended so far."""
    closed: bool
    room_gone: bool = False
    """Whether the room that you asked for has closed, so that this was its last race."""


class Games(BaseMessage):
    """The games that the server deals."""

    type: Literal["games"] = "games"
    games: list[GameInfo]
    invitation_only: bool = False
    """Whether a new player needs an invitation, and reading needs an account."""


class Races(BaseMessage):
    """Public races under way, newest first."""

    type: Literal["races"] = "races"
    races: list[PublicRace]


class Dailies(BaseMessage):
    """Today's dailies."""

    type: Literal["dailies"] = "dailies"
    date: str
    """Today's date, in UTC."""
    next_in_ms: int
    games: list[DailyStatus]


class DailyRuns(Page):
    """Every run of a closed daily, whether it is on the board or not."""

    type: Literal["daily_runs"] = "daily_runs"
    contest: str
    game: str
    date: str
    seed: str
    runs: list[Finish]


class Leaderboard(BaseMessage):
    """A page of a leaderboard."""

    type: Literal["leaderboard"] = "leaderboard"
    game: str
    board: Open[Board]
    date: str | None
    """The daily's date, or the week's Monday."""
    total: int
    entries: list[BoardEntry]
    before: str | None
    """Ask with this for the page above. `null` at the top."""
    after: str | None
    """Ask with this for the page below. `null` at the bottom."""
    marks: dict[str, int] = Field(default_factory=dict)
    """The house bots' fixed ratings, on the bots' ladder."""


class Profile(BaseMessage):
    """A player's record."""

    type: Literal["profile"] = "profile"
    player: Player
    created: int
    games: list[GameRecord]


class History(Page):
    """A player's ended runs, newest first. Practice is listed only in your own."""

    type: Literal["history"] = "history"
    player: Player
    runs: list[PastRun]
    before: str | None = None
    """Ask with this for the page of newer runs. `null` on the first."""


class Versus(BaseMessage):
    """How two players have ranked against each other in races, challenges and dailies."""

    type: Literal["versus"] = "versus"
    player: Player
    rival: Player
    games: list[Tally]


class Code(BaseMessage):
    """A one-use code. The server keeps only its digest, so it is never shown again."""

    type: Literal["code"] = "code"
    purpose: Open[Literal["link", "recovery"]]
    code: str
    expires: int | None


class Devices(BaseMessage):
    """Your tokens."""

    type: Literal["devices"] = "devices"
    devices: list[Device]
    has_recovery_code: bool | None = None
    """Whether a recovery code of yours still works. `null` from a server that does not say."""


class Renamed(BaseMessage):
    """You have a new name."""

    type: Literal["renamed"] = "renamed"
    player: Player


class Export(Page):
    """All that the server keeps about you, with a page of your runs."""

    type: Literal["export"] = "export"
    profile: Profile
    """Its `games` are on the first page."""
    devices: list[Device]
    runs: list[ExportedRun]
    clubs: list[Membership] = Field(default_factory=list)
    """Those that you are in, or have been in."""
    moderation: OwnModeration | None = None
    """On the first page."""
    listed: bool = False
    """Whether you have chosen to be named in the lobby whenever you are online."""


Message: TypeAlias = (
    Welcome
    | Whereabouts
    | Ok
    | Error
    | Paused
    | Queued
    | Waiting
    | Room
    | Countdown
    | RunState
    | Moved
    | Hint
    | Progress
    | Limit
    | Finished
    | Result
    | ContestState
    | Games
    | Races
    | LobbyMessage
    | Dailies
    | DailyRuns
    | Leaderboard
    | Profile
    | History
    | Versus
    | Review
    | Code
    | Devices
    | AccountSummary
    | Renamed
    | Export
    | StatsMessage
    | TournamentMessage
    | ClubMessage
    | ModerationMessage
)
