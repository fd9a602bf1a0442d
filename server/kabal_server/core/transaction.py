"""Transactions: everything but a move changes the store in one, and its events are published once it commits."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from kabal_protocol.messages import Message

from .clock import Clock, PlayClock
from .database import Db, Store, StoreUnavailable
from .events import Event, Tell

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
    prepared: dict[str, Any] = field(default_factory=dict)
    wanted: dict[str, Callable[[], Awaitable[object]]] = field(default_factory=dict)

    def want(self, key: str, slow_work: Callable[[], Awaitable[object]]) -> None:
        """For what a transaction needs but may not await. Nothing that it does is then kept.

        It is rolled back, the slow work is done outside it, and it is run again with the outcome in `prepared`.
        """
        self.wanted[key] = slow_work

    def kept(self, key: str, at_first: T) -> T:
        """For what never changes once it is stored, so that it is not read again when the transaction is run again."""
        kept: T = self.prepared.setdefault(key, at_first)
        return kept

    def tell(self, players: list[str], message: Message) -> None:
        self.events.append(Tell(players, message))


class _Unprepared(Exception):
    def __init__(self, wanted: dict[str, Callable[[], Awaitable[object]]]) -> None:
        self.wanted = wanted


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
        prepared: dict[str, Any] = {}

        async def with_events(db: Db) -> tuple[T, list[Event]]:
            tx = Transaction(db, self._play_clock.now(), self._clock.wall_ms(), prepared=prepared)
            try:
                result = await work(tx)
            except Exception:
                if not tx.wanted:  # Otherwise it may have failed only for lack of what it wants.
                    raise
            if tx.wanted:
                raise _Unprepared(tx.wanted)
            return result, tx.events

        while True:
            try:
                result, events = await self._store.write(with_events, urgent=urgent)
            except _Unprepared as lack:
                lack.__traceback__ = None  # Its frames refer to it, so only a collection would free all that was read.
                outcomes = await asyncio.gather(*(slow_work() for slow_work in lack.wanted.values()))
                prepared.update(zip(lack.wanted, outcomes, strict=True))
            except StoreUnavailable as outage:
                self._on_outage(outage)
                raise
            else:
                self._publish(events)
                return result
