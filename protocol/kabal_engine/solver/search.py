"""Best-first search that drops no state, so that running out of states is a proof.

A deal makes any table look worse, so states compete only with those that have as much stock left:
there is a queue for each size of stock, and the queues take turns.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Literal, TypeAlias

from ..card import Card
from .estimate import Estimate
from .space import Space, Step
from .state import State

_Origins: TypeAlias = dict[State, tuple[State, Card, int] | None]


@dataclass
class _Stage:
    queue: list[tuple[int, int, State]] = field(default_factory=list)
    """Priority, moves made, state."""
    repeats: dict[int, int] = field(default_factory=dict)
    """How many states have had each estimate."""


def search(
    space: Space, estimate: Estimate, positions: int, time_is_up: Callable[[], bool]
) -> list[Step] | Literal["unwinnable", "unknown"]:
    if space.start == space.goal:
        return []
    origins: _Origins = {space.start: None}
    stock = space.start[-1]
    stages = {left: _Stage() for left in (*range(stock, 0, -space.game.columns), 0)}
    stages[stock].queue.append((0, 0, space.start))
    per_move, per_repeat = estimate.weights.move, estimate.weights.repeat

    while queues := [stage.queue for stage in stages.values() if stage.queue]:
        if time_is_up():
            return "unknown"
        for queue in queues:
            _, moves, state = heappop(queue)
            for child, card, target in space.children(state):
                if child in origins:
                    continue
                if len(origins) >= positions:
                    return "unknown"
                origins[child] = state, card, target
                if child == space.goal:
                    return _steps_to(child, origins)
                stage, distance = stages[child[-1]], estimate.of(child)
                repeats = stage.repeats[distance] = stage.repeats.get(distance, 0) + 1
                heappush(stage.queue, (distance + moves * per_move + repeats * per_repeat, moves + 1, child))
    return "unwinnable"


def _steps_to(state: State, origins: _Origins) -> list[Step]:
    steps = []
    while origin := origins[state]:
        state, card, target = origin
        steps.append((card, target))
    return steps[::-1]
