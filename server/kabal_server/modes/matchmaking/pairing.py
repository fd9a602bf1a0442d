"""Who in the queues races whom."""

import math
from collections.abc import Iterator, Set
from typing import Final

from kabal_server.cluster.hub import Ticket

NEAR: Final = 100
"""The gap in rating that is accepted at once. It grows by as much again every second."""
PATIENCE_MS: Final = 4000
"""After this, anyone will do."""


def pairs(
    tickets: list[Ticket], now: int, blocked: Set[frozenset[str]] = frozenset()
) -> Iterator[tuple[Ticket, Ticket]]:
    """The closest ratings first. People are kept for each other until their patience runs out."""
    waiting = sorted(
        {it.player: it for it in tickets}.values(), key=lambda it: (it.game, it.bot, it.rating, it.since_at)
    )
    while neighbours := [pair for pair in _neighbours(waiting, blocked) if _acceptable(*pair, now)]:
        paired: set[Ticket] = set()
        for one, other in sorted(neighbours, key=lambda pair: _distance(*pair)):
            if paired.isdisjoint((one, other)):
                paired.update((one, other))
                yield one, other
        waiting = [ticket for ticket in waiting if ticket not in paired]


def _neighbours(waiting: list[Ticket], blocked: Set[frozenset[str]]) -> Iterator[tuple[Ticket, Ticket]]:
    """Each ticket with the next one whose player it may meet."""
    for place, one in enumerate(waiting):
        for later in range(place + 1, len(waiting)):
            if frozenset((one.player, waiting[later].player)) not in blocked:
                yield one, waiting[later]
                break


def _distance(one: Ticket, other: Ticket) -> float:
    return abs(one.rating - other.rating) if one.bot == other.bot else math.inf


def _acceptable(one: Ticket, other: Ticket, now: int) -> bool:
    waited = now - min(one.since_at, other.since_at)
    return one.game == other.game and (waited >= PATIENCE_MS or _distance(one, other) <= NEAR * (1 + waited / 1000))
