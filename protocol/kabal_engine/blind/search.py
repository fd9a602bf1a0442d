"""Best-first search through what can be done before another card is shown, for the best places to show one.

A line goes on past a turn-up, with the new card as a blank that cannot move and takes nothing, so that a turn-up is
judged by all that can still be done after it. Only the moves up to the first turn-up are played.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf
from typing import Final, NamedTuple, TypeAlias

from ..game import Game
from ..table import Table
from .column import Columns
from .layout import HOME, Piles, Step, column_steps, is_spent, ready_steps, take_step
from .table_cost import TableCost

# With no deal to fall back on, finding nothing loses the game, so the search goes on for longer.
_LAST_CHANCE_FACTOR: Final = 4
_LAST_CHANCE_MINIMUM: Final = 60


class Ending(NamedTuple):
    """A place where a line may stop."""

    cost: float
    piles: Piles
    foundations: bytes
    line: tuple[Step, ...]
    """The steps to play."""
    turn: Piles | None
    """The columns as those steps leave them, if they end in a turn-up. Otherwise a deal or the win follows."""


_Node: TypeAlias = tuple[float, int, Piles, bytes, tuple[Step, ...], Piles | None]
"""An ending's fields, with a tie-break (newest first) after the cost."""


def search(
    game: Game, table: Table, known: Columns, effort: int, appraise: Callable[[Ending], float] | None = None
) -> list[Ending]:
    """The endings found, cheapest first. One that empties every column comes alone.

    `appraise` gives an ending a better cost than the weights do. While there is stock, it steers the search too.
    """
    table_cost = TableCost(game, table, known.weights)
    reach, patience = table_cost.reach, max(effort * _LAST_CHANCE_FACTOR, _LAST_CHANCE_MINIMUM)
    split = reach % game.columns

    start = sum(known[pile].cost for pile in table.columns)
    frontier: list[_Node] = [(start, 0, table.columns, table.foundations, (), None)]
    met = {_key(table.columns, split)}
    endings: list[Ending] = []
    tried = 0
    while frontier and tried < (effort if endings else patience):
        cost, _, piles, foundations, line, turn = heappop(frontier)
        if not any(piles):
            return [Ending(-inf, piles, foundations, line, None)]
        columns = [known[pile] for pile in piles]
        steps = ready_steps(piles, foundations)
        if forced := next((step for step in steps if is_spent(game, foundations, step[0])), None):
            steps = [forced]
        else:
            tried += 1
            steps += column_steps(game, piles, columns, foundations, reach)
            if appraise and (turn or table.stock):
                appraised = appraise(Ending(cost, piles, foundations, line, turn))
                endings.append(Ending(appraised, piles, foundations, line, turn))
                if table.stock:
                    cost = appraised
            elif turn or table.stock:
                endings.append(Ending(cost + table_cost.at_end(columns, foundations), piles, foundations, line, turn))
        for step in steps:
            next_piles, next_foundations = take_step(piles, foundations, step)
            key = _key(next_piles, split)
            if key in met:
                continue
            met.add(key)
            _, source, target = step
            next_cost, next_turn = cost, turn
            if target != HOME:
                next_cost += known[next_piles[target]].cost - columns[target].cost
            if source != HOME:
                left = known[next_piles[source]]
                next_cost += left.cost - columns[source].cost
                if left.hidden and not left.runs and not turn:
                    next_turn = next_piles
                    next_cost += table_cost.at_turn([known[pile] for pile in next_piles], len(line))
            next_line = line if turn else (*line, step)
            heappush(frontier, (next_cost, -len(met), next_piles, next_foundations, next_line, next_turn))
    return sorted(endings, key=lambda ending: ending.cost)


def _key(piles: Piles, split: int) -> object:
    """The order of the columns matters only as far as a short deal reaches some of them and not others."""
    return (frozenset(piles[:split]), frozenset(piles[split:])) if split else frozenset(piles)
