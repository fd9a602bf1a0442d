"""Transactions: everything but a move changes the store in one, and its events are published once it commits."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Concatenate, Generic, ParamSpec, TypeVar

from kabal_protocol.messages import Message

from .clock import Clock, PlayClock
from .database import Db, Store, StoreUnavailable
from .events import Event, Tell
from .scheduler import together
from .turns import aside

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class Snapshot:
    """The store at one moment, for reading."""

    db: Db
    now: int
    """Play time."""
    wall: int

    def later(self, seconds: float) -> int:
        return self.now + round(seconds * 1000)


@dataclass(slots=True)
class Transaction(Snapshot):
    events: list[Event] = field(default_factory=list)
    """Published only if the transaction commits."""
    afterwards: list[Callable[[], Awaitable[object]]] = field(default_factory=list)
    """Slow work that the caller waits for after the commit. A crash loses it, so also leave it due in the store."""

    def tell(self, players: list[str], message: Message) -> None:
        self.events.append(Tell(players, message))


class Hook(Generic[P]):
    """Lets one feature act in another's transaction, without the other knowing of it."""

    def __init__(self) -> None:
        self._subscribers: list[Callable[Concatenate[Transaction, P], Awaitable[object]]] = []

    def subscribe(self, subscriber: Callable[Concatenate[Transaction, P], Awaitable[object]]) -> None:
        self._subscribers.append(subscriber)

    async def run(self, tx: Transaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        """In the order of subscription. If one subscriber raises, the whole transaction is undone."""
        for subscriber in self._subscribers:
            await subscriber(tx, *args, **kwargs)


class Transactions:
    """Work given here may await nothing but its database, and may be run again or on another thread."""

    def __init__(
        self,
        store: Store,
        clock: Clock,
        play_clock: PlayClock,
        publish: Callable[[Sequence[Event]], None],
        on_outage: Callable[[StoreUnavailable], None],
    ) -> None:
        self._store, self._clock, self._play_clock = store, clock, play_clock
        self._publish, self._on_outage = publish, on_outage

    async def write(
        self, work: Callable[Concatenate[Transaction, P], Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._commit(lambda tx: work(tx, *args, **kwargs), urgent=False)

    async def write_urgently(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """It does not wait behind other work."""
        return await self._commit(work, urgent=True)

    async def read(self, query: Callable[Concatenate[Db, P], Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._store.read(lambda db: query(db, *args, **kwargs))

    async def read_now(
        self, query: Callable[Concatenate[Snapshot, P], Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For a query whose answer depends on the time."""
        return await self.read(
            lambda db: query(Snapshot(db, self._play_clock.now(), self._clock.wall_ms()), *args, **kwargs)
        )

    async def _commit(self, work: Callable[[Transaction], Awaitable[T]], *, urgent: bool) -> T:
        async def in_transaction(db: Db) -> tuple[T, Transaction]:
            tx = Transaction(db, self._play_clock.now(), self._clock.wall_ms())
            return await work(tx), tx

        try:
            result, tx = await self._store.write(in_transaction, urgent=urgent)
        except StoreUnavailable as outage:
            self._on_outage(outage)
            raise
        self._publish(tx.events)
        if tx.afterwards:
            with aside(), suppress(StoreUnavailable):  # The commit stands, and must not be reported as a failure.
                await together(follow_up() for follow_up in tx.afterwards)
        return result
