"""Settles a close choice of where to deal, by dealing the same imagined cards on each ending and playing on."""

from random import Random
from typing import Final

from ..card import UNKNOWN, Card
from ..table import Table
from .evaluator import Evaluator, chance_at
from .search import Ending
from .table_cost import unseen_cards

_RIVALS: Final = 4
_CLOSE_COST: Final = 400
_HOPELESS: Final = 0.02
_CERTAIN: Final = 0.97
_EFFORT: Final = 15
_ROUNDS: Final = 3
_DEALS_A_ROUND: Final = 6
# A few deals are a noisy measure, so the first opinion still counts for something.
_CHANCE_PER_COST: Final = 0.0001
_CLEAR_LEAD: Final = 0.06


def best_by_rollouts(evaluator: Evaluator, table: Table, endings: list[Ending]) -> Ending:
    """`endings` are appraised and best first, and the first ends in a deal."""
    best = endings[0]
    if not _HOPELESS < chance_at(best.cost) < _CERTAIN:
        return best
    close = [rival for rival in endings if not rival.turn and rival.cost < best.cost + _CLOSE_COST]
    chances = dict.fromkeys(close[:_RIVALS], 0.0)
    unseen, reach = unseen_cards(table), min(len(table.stock), len(table.columns))
    random = Random(b"/".join(table.columns))
    for done in range(1, _ROUNDS + 1):
        if len(chances) == 1:
            break
        for _ in range(_DEALS_A_ROUND):
            # Only `random()` is promised to give the same numbers in every version of Python.
            cards = sorted(unseen, key=lambda _: random.random())[:reach]
            for rival in chances:
                chances[rival] += evaluator.glance(_dealt(table, rival, cards), _EFFORT) / _DEALS_A_ROUND
        merits = {rival: total / done - rival.cost * _CHANCE_PER_COST for rival, total in chances.items()}
        best = max(merits, key=merits.__getitem__)
        chances = {rival: chances[rival] for rival in chances if merits[rival] > merits[best] - _CLEAR_LEAD / done}
    return best


def _dealt(table: Table, ending: Ending, cards: list[Card]) -> Table:
    columns = tuple(pile + bytes(cards[index : index + 1]) for index, pile in enumerate(ending.piles))
    hidden = bytes(pile.count(UNKNOWN) for pile in columns)
    return Table(columns, hidden, table.cells, ending.foundations, table.stock[len(cards) :])
