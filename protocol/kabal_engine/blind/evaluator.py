"""Puts the search and the network together."""

from math import tanh
from typing import Final

from ..game import Game
from ..table import Table
from .column import Columns
from .features import Features
from .network import log_odds
from .search import Ending, search
from .weights import weights_for

# The search adds each step's change in the columns' costs to an appraisal, so the two need a common scale.
_COST_OF_LOG_ODDS: Final = 1000


class Evaluator:
    """Keeps the columns that it has sized up, for all the tables that one decision looks at."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._known: dict[int, Columns] = {}

    def known(self, table: Table) -> Columns:
        weights = weights_for(self.game, table)
        if id(weights) not in self._known:
            self._known[id(weights)] = Columns(self.game, weights, table.free_cells)
        return self._known[id(weights)]

    def endings(self, table: Table, effort: int) -> list[Ending]:
        """Best first, each appraised by the network."""
        known = self.known(table)
        features = Features(self.game, table, known)
        return search(self.game, table, known, effort, lambda ending: _cost(features, ending))

    def glance(self, table: Table, effort: int) -> float:
        """The chance of winning, with the network asked about only the ending that the weights like best."""
        known = self.known(table)
        endings = search(self.game, table, known, effort)
        if not endings:
            return 0
        if not any(endings[0].piles):
            return 1
        return chance_at(_cost(Features(self.game, table, known), endings[0]))


def chance_at(cost: float) -> float:
    return (1 - tanh(cost / _COST_OF_LOG_ODDS / 2)) / 2


def _cost(features: Features, ending: Ending) -> float:
    return -_COST_OF_LOG_ODDS * log_odds(features.of(ending), features.deals_left)
