"""The hub: the seam through which events, quick-match tickets and allowances pass. It holds nothing that must last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from kabal_server.core.events import Event
from kabal_server.core.rate_limit import Allowances, Rate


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

    async def open(self, deliver: Callable[[Event], None]) -> None: ...

    def publish(self, events: Sequence[Event]) -> None:
        """Deliver to this node at once, and to the others in order."""

    async def check(self) -> None:
        """Raises StoreUnavailable if events are not getting through."""

    async def exchange_tickets(self, own: Sequence[Ticket]) -> list[Ticket]:
        """Post this node's tickets in place of its last ones. If there are any, return every node's."""

    async def spend(self, key: str, rate: Rate, now: int, cost: int) -> bool:
        """Take from an allowance that all nodes share. A cost of 0 asks only whether any is left."""

    async def close(self) -> None: ...


class LocalHub:
    """The hub of a server that is one process."""

    shared = False

    def __init__(self) -> None:
        self._allowances = Allowances()

    async def open(self, deliver: Callable[[Event], None]) -> None:
        self._deliver = deliver

    def publish(self, events: Sequence[Event]) -> None:
        for event in events:
            self._deliver(event)

    async def check(self) -> None:
        """Nothing here can fail."""

    async def exchange_tickets(self, own: Sequence[Ticket]) -> list[Ticket]:
        return list(own)

    async def spend(self, key: str, rate: Rate, now: int, cost: int) -> bool:
        return self._allowances.spend(key, rate, now, cost)

    async def close(self) -> None:
        """There is nothing to release."""
