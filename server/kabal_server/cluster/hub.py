"""The hub: the seam through which events, quick-match tickets and rate limits pass. It holds nothing that must last."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from kabal_server.core.events import Event
from kabal_server.core.rate_limit import Rate, RateLimits

E = TypeVar("E", bound=Event)


@dataclass(frozen=True, slots=True)
class Ticket:
    """A player's place in a quick-match queue."""

    player: str
    game: str
    since_at: int
    rating: int
    bot: bool


class Hub(Protocol):
    shared: bool
    """Whether there may be other nodes, and so events that are lost on the way."""

    def subscribe(self, kind: type[E], subscriber: Callable[[E], object]) -> None: ...

    async def open(self) -> None: ...

    def publish(self, events: Sequence[Event]) -> None:
        """Deliver to this node at once, and in order to the others that are listening."""

    def listen(self, topic: str) -> None:
        """Be sent other nodes' events about a player, a contest or a code."""

    def keep_listening(self, topics: Iterable[str]) -> None:
        """Stop listening for all others, unless they were asked for since this was last called."""

    async def check(self) -> None:
        """Raises StoreUnavailable if events are not getting through."""

    async def exchange_tickets(self, own: Sequence[Ticket]) -> list[Ticket]:
        """Post this node's tickets in place of its last ones. If there are any, return every node's."""

    async def spend(self, key: str, rate: Rate, now: int, cost: int) -> bool:
        """Spend from a rate limit that all nodes share. A cost of 0 asks only whether any is left."""

    async def close(self) -> None: ...


class LocalHub:
    """The hub of a server that is one process."""

    shared = False

    def __init__(self) -> None:
        self._limits = RateLimits()
        self._subscribers: dict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def subscribe(self, kind: type[E], subscriber: Callable[[E], object]) -> None:
        self._subscribers[kind].append(subscriber)

    async def open(self) -> None:
        """There is nothing to connect to."""

    def publish(self, events: Sequence[Event]) -> None:
        for event in events:
            for subscriber in self._subscribers[type(event)]:
                subscriber(event)

    def listen(self, topic: str) -> None:
        """It hears everything."""

    def keep_listening(self, topics: Iterable[str]) -> None:
        """It keeps no topics."""

    async def check(self) -> None:
        """Nothing here can fail."""

    async def exchange_tickets(self, own: Sequence[Ticket]) -> list[Ticket]:
        return list(own)

    async def spend(self, key: str, rate: Rate, now: int, cost: int) -> bool:
        return self._limits.spend(key, rate, now, cost)

    async def close(self) -> None:
        """There is nothing to release."""
