"""Everything that a client can send."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from kabal_engine import MAX_DEAL, Undo

from .parts import Level, Model, RequestId, Settings, is_none

DealNumber: TypeAlias = Annotated[int, Field(ge=1, le=MAX_DEAL)]
# No NUL: PostgreSQL cannot store one, and no id, code or name holds one.
Text: TypeAlias = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00]*$")]

_DEFAULTS = Settings.model_fields


class BaseRequest(Model):
    model_config = ConfigDict(strict=True)

    id: RequestId | None = Field(None, exclude_if=is_none)


class Hello(BaseRequest):
    """The first request of every connection. Answered by `welcome`."""

    type: Literal["hello"] = "hello"
    protocol: int
    """Always 1."""
    name: Text | None = None
    """Makes a new player."""
    token: Text | None = None
    """Returns as the player who was given it."""
    key: Text | None = None
    """Random text. The same `name` and `key` within an hour give the same player, in case `welcome` is lost."""
    bot: bool = False
    """Programs must say so. Fixed when the player is made."""

    @model_validator(mode="after")
    def _names_someone(self) -> Self:
        if self.name is None and self.token is None:
            raise ValueError("give a name, or a token to return")
        return self


class Practice(BaseRequest):
    """Play alone. Answered by `run`."""

    type: Literal["practice"] = "practice"
    game: Text
    deal: DealNumber | None = None
    """Without it, a secret deal that is certified winnable."""
    undo: Undo = "free"


class Queue(BaseRequest):
    """Wait for a quick match. Answered by `queued`; `room` and `countdown` follow when a rival is found."""

    type: Literal["queue"] = "queue"
    game: Text


class RaceBot(BaseRequest):
    """Race one of the server's own bots. Answered by `room`; `countdown` follows."""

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


class JoinRoom(BaseRequest):
    """Take a seat. Answered by `room`."""

    type: Literal["join_room"] = "join_room"
    code: Text
    """In any letter case."""


class Ready(BaseRequest):
    """Agree to race. Answered by `room`. The countdown begins once every seat is filled and ready."""

    type: Literal["ready"] = "ready"
    ready: bool = True
    """`false` takes it back."""


class Start(BaseRequest):
    """As host, stop waiting for empty seats: the room shrinks to those in it. Answered by `room`."""

    type: Literal["start"] = "start"


class Rematch(BaseRequest):
    """Agree to race the room again on a new deal. Answered by `room`. It starts when all who remain agree."""

    type: Literal["rematch"] = "rematch"


class Leave(BaseRequest):
    """Leave the queue or the room, resigning a race under way. Answered by `ok`."""

    type: Literal["leave"] = "leave"


class MakeMove(BaseRequest):
    """Make a move. Answered by `moved` once it is saved."""

    type: Literal["move"] = "move"
    run: Text
    seq: int = Field(ge=0, lt=2**53)
    """One more than the number of moves that the run has had."""
    move: Text


class Resign(BaseRequest):
    """Give up a run. Answered by `finished`."""

    type: Literal["resign"] = "resign"
    run: Text


class Sync(BaseRequest):
    """Ask for one of your runs as it stands. Answered by `run`; `finished` and `result` follow if they are due."""

    type: Literal["sync"] = "sync"
    run: Text


class GetHint(BaseRequest):
    """In practice only. Answered by `hint`."""

    type: Literal["hint"] = "hint"
    run: Text


class GetLeaderboard(BaseRequest):
    """Answered by `leaderboard`."""

    type: Literal["leaderboard"] = "leaderboard"
    game: Text
    limit: int = Field(20, ge=1, le=100)


Request: TypeAlias = (
    Hello
    | Practice
    | Queue
    | RaceBot
    | GetHint
    | CreateRoom
    | JoinRoom
    | Ready
    | Start
    | Rematch
    | Leave
    | MakeMove
    | Resign
    | Sync
    | GetLeaderboard
)
