"""What one connection's work means for others. Events are small, and only ever follow a commit.

The store is the truth and an event is a shortcut to it, so one that is lost delays news but changes nothing.
Nodes of two releases exchange them by name during an upgrade, so rename neither an event nor a field.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Self, TypeAlias

from pydantic import Field

from kabal_engine import Refusal
from kabal_protocol.messages import Error, Message, Result
from kabal_protocol.parts import Kind


@dataclass(frozen=True, slots=True)
class Tell:
    """Send these players a message."""

    players: list[str]
    message: Annotated[Message, Field(discriminator="type")]


@dataclass(frozen=True, slots=True)
class RunStarted:
    player: str
    run: str
    kind: Kind
    """As clients are told it."""
    lineup: Annotated[Any, Field(exclude=True)] = None
    """A small race's `Lineup`, which saves a read. It holds the seed, and never leaves its node."""


@dataclass(frozen=True, slots=True)
class RunEnded:
    player: str
    run: str


@dataclass(frozen=True, slots=True)
class LimitCut:
    players: list[str]
    contest: str
    limit_ms: int
    """From each run's own start."""


@dataclass(frozen=True, slots=True)
class ContestClosed:
    players: list[str]
    contest: str
    result: Result | None = None
    """Of a race that lists its entrants. Any other is read from the store."""


@dataclass(frozen=True, slots=True)
class WatchedChanged:
    """The room or challenge with this code has started, or has had a run begin or end."""

    code: str


@dataclass(frozen=True, slots=True)
class TournamentChanged:
    code: str
    urgent: bool = False
    """Whether to send it out at once, however large its audience."""
    also: str | None = None
    """A player to tell, though they may no longer be involved."""


@dataclass(frozen=True, slots=True)
class Dismiss:
    """Close the player's connections from before this epoch, saying why."""

    player: str
    epoch: int
    code: str
    message: str
    key: str | None = None

    @classmethod
    def because(cls, refusal: Refusal, player: str, epoch: int) -> Self:
        return cls(player, epoch, refusal.code, refusal.message, refusal.key)

    def refusal(self) -> Refusal:
        return Error(code=self.code, message=self.message, key=self.key).refusal()


@dataclass(frozen=True, slots=True)
class Advances:
    """Contest, player, cards on the foundations and moves, for each run that has moved lately."""

    runs: list[tuple[str, str, int, int]]


@dataclass(frozen=True, slots=True)
class Beat:
    """A node's play time. None from one that is starting, and asks for the others'."""

    node: str
    now: int | None
    number: int = 0
    """A gap shows that one was lost."""
    written: list[str] = field(default_factory=list)
    """The tables that it has written since its last."""


Event: TypeAlias = (
    Beat
    | Tell
    | RunStarted
    | RunEnded
    | LimitCut
    | ContestClosed
    | WatchedChanged
    | TournamentChanged
    | Dismiss
    | Advances
)


def topics_of(event: Event) -> list[str] | None:
    """The players or the code that it is news for. None if it is for every node."""
    match event:
        case Tell() | LimitCut() | ContestClosed():
            return event.players
        case RunStarted() | RunEnded() | Dismiss():
            return [event.player]
        case WatchedChanged():
            return [event.code]
    return None
