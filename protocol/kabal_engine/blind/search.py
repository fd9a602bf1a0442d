"""Best-first search through what can be done before another card is shown, for the best place to show one."""

from heapq import heappop, heappush
from math import inf
from typing import Final, TypeAlias

from ..autoplay import is_safe
from ..card import UNKNOWN
from ..game import Game
from ..move import DEAL, Move
from ..table import Table
from .column import Columns
from .layout import HOME, Piles, Step, column_steps, ready_steps, take_step
from .outlook import Outlook
from .weights import weights_for

FULL_EFFORT: Final = 200

# With no deal to fall back on, finding nothing loses the game, so the search goes on for longer.
_LAST_CHANCE_FACTOR: Final = 10
_LAST_CHANCE_MINIMUM: Final = 60

_Line: TypeAlias = "tuple[Step, _Line] | None"
"""The last step, and the line before it."""


def plan(game: Game, table: Table, effort: int = FULL_EFFORT) -> list[Move]:
    """Moves up to the first that shows a new card, or up to the win. None at all means giving up.

    `effort` is about how many positions may have their moves tried.
    """
    table = table.seen()
    weights = weights_for(game, table)
    known, outlook = Columns(game, weights), Outlook(game, table, weights)
    reach, patience = outlook.reach, max(effort * _LAST_CHANCE_FACTOR, _LAST_CHANCE_MINIMUM)
    split = reach % game.columns

    best_line: _Line = None
    best_cost, best_deals = inf, False
    start = sum(known[pile].cost for pile in table.columns)
    frontier: list[tuple[int, int, int, Piles, bytes, _Line]] = [(start, 0, 0, table.columns, table.foundations, None)]
    met: set[object] = {_key(table.columns, split)}
    tried = 0
    while frontier and tried < (patience if best_cost == inf else effort):
        cost, _, moves, piles, foundations, line = heappop(frontier)
        if not any(piles):
            return [*_moves(line), DEAL] if table.stock else _moves(line)
        columns = [known[pile] for pile in piles]
        steps = ready_steps(piles, foundations)
        safe = next((step for step in steps if is_safe(game, foundations, step[0])), None)
        if safe:
            steps = [safe]
        else:
            tried += 1
            steps += column_steps(game, piles, columns, foundations, reach)
            if table.stock and (total := cost + outlook.at_deal(columns, foundations)) < best_cost:
                best_cost, best_line, best_deals = total, line, True
        for step in steps:
            next_piles, next_foundations = take_step(piles, foundations, step)
            key = _key(next_piles, split)
            if key in met:
                continue
            met.add(key)
            _, source, target = step
            next_cost = cost
            if target != HOME:
                next_cost += known[next_piles[target]].cost - columns[target].cost
            if source != HOME:
                left = next_piles[source]
                next_cost += known[left].cost - columns[source].cost
                if left and left[-1] == UNKNOWN:
                    turned = [known[pile] for pile in next_piles]
                    if (total := next_cost + outlook.at_turn(turned, next_foundations, moves)) < best_cost:
                        best_cost, best_line, best_deals = total, (step, line), False
                    continue
            heappush(frontier, (next_cost, -len(met), moves + 1, next_piles, next_foundations, (step, line)))
    return [*_moves(best_line), DEAL] if best_deals else _moves(best_line)


def _key(piles: Piles, split: int) -> object:
    """The order of the columns matters only as far as a short deal reaches some of them and not others."""
    return (frozenset(piles[:split]), frozenset(piles[split:])) if split else frozenset(piles)


def _moves(line: _Line) -> list[Move]:
    moves = []
    while line:
        (card, _, target), line = line
        moves.append(Move("foundation", card) if target == HOME else Move("column", card, target))
    return moves[::-1]
