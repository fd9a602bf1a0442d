"""Best-first search through what can be done before another card is shown, for the best place to show one.

A line goes on past a turn-up, with the new card as a blank that cannot move and takes nothing, so that a turn-up is
judged by all that can still be done after it. Only the moves up to the first turn-up are played.
"""

from heapq import heappop, heappush
from math import inf
from typing import Final, TypeAlias

from ..game import Game
from ..move import DEAL, Move
from ..table import Table
from .column import Columns
from .layout import HOME, Piles, Step, column_steps, is_spent, ready_steps, take_step
from .outlook import Outlook
from .weights import weights_for

FULL_EFFORT: Final = 500

# With no deal to fall back on, finding nothing loses the game, so the search goes on for longer.
_LAST_CHANCE_FACTOR: Final = 4
_LAST_CHANCE_MINIMUM: Final = 60

_Node: TypeAlias = tuple[float, int, Piles, bytes, tuple[Step, ...], bool]
"""Cost, a tie-break (newest first), columns, foundations, the steps to play, and whether they end in a turn-up."""


def plan(game: Game, table: Table, effort: int = FULL_EFFORT) -> list[Move]:
    """Moves up to the first that shows a new card, or up to the win. An empty list means giving up.

    `effort` is about how many positions may have their moves tried.
    """
    table = table.seen()
    weights = weights_for(game, table)
    known, outlook = Columns(game, weights), Outlook(game, table, weights)
    reach, patience = outlook.reach, max(effort * _LAST_CHANCE_FACTOR, _LAST_CHANCE_MINIMUM)
    split = reach % game.columns

    start = sum(known[pile].cost for pile in table.columns)
    frontier: list[_Node] = [(start, 0, table.columns, table.foundations, (), False)]
    met = {_key(table.columns, split)}
    best: list[Move] = []
    best_cost, tried = inf, 0
    while frontier and tried < (effort if best else patience):
        cost, _, piles, foundations, line, turned = heappop(frontier)
        if not any(piles):
            return [*_moves(line), DEAL] if table.stock else _moves(line)
        columns = [known[pile] for pile in piles]
        steps = ready_steps(piles, foundations)
        if forced := next((step for step in steps if is_spent(game, foundations, step[0])), None):
            steps = [forced]
        else:
            tried += 1
            steps += column_steps(game, piles, columns, foundations, reach)
            if (turned or table.stock) and (total := cost + outlook.at_end(columns, foundations)) < best_cost:
                best_cost, best = total, _moves(line) if turned else [*_moves(line), DEAL]
        for step in steps:
            next_piles, next_foundations = take_step(piles, foundations, step)
            key = _key(next_piles, split)
            if key in met:
                continue
            met.add(key)
            _, source, target = step
            next_cost, turns = cost, turned
            if target != HOME:
                next_cost += known[next_piles[target]].cost - columns[target].cost
            if source != HOME:
                left = known[next_piles[source]]
                next_cost += left.cost - columns[source].cost
                if left.hidden and not left.runs and not turned:
                    turns = True
                    next_cost += outlook.at_turn([known[pile] for pile in next_piles], len(line))
            next_line = line if turned else (*line, step)
            heappush(frontier, (next_cost, -len(met), next_piles, next_foundations, next_line, turns))
    return best


def _key(piles: Piles, split: int) -> object:
    """The order of the columns matters only as far as a short deal reaches some of them and not others."""
    return (frozenset(piles[:split]), frozenset(piles[split:])) if split else frozenset(piles)


def _moves(line: tuple[Step, ...]) -> list[Move]:
    return [Move("foundation", card) if target == HOME else Move("column", card, target) for card, _, target in line]
