"""Chooses the moves up to the next new card."""

from typing import Final

from ..game import Game
from ..move import DEAL, Move
from ..table import Table
from .evaluator import Evaluator
from .layout import HOME, Step
from .rollouts import best_by_rollouts
from .search import search
from .trimming import trimmed

FULL_EFFORT: Final = 300

_CAREFUL_EFFORT: Final = 100
"""Below this, the player goes by the weights alone, without the network."""
_ROLLOUT_DEALS: Final = 2
"""Before the last few deals, little enough is unseen for a small sample to tell."""


def plan(game: Game, table: Table, effort: int = FULL_EFFORT) -> list[Move]:
    """Moves up to the first that shows a new card, or up to the win. An empty list means giving up.

    `effort` is about how many positions may have their moves tried in the main search.
    """
    table, evaluator = table.seen(), Evaluator(game)
    known = evaluator.known(table)
    careful = effort >= _CAREFUL_EFFORT
    endings = evaluator.endings(table, effort) if careful else search(game, table, known, effort)
    if not endings:
        return []
    best = endings[0]
    if best.turn:
        return _moves(trimmed(game, table, known, best.line) if careful else best.line)
    if not table.stock:
        return _moves(best.line)
    if careful and len(table.stock) <= _ROLLOUT_DEALS * game.columns:
        best = best_by_rollouts(evaluator, table, endings)
    return [*_moves(best.line), DEAL]


def _moves(line: tuple[Step, ...]) -> list[Move]:
    return [Move("foundation", card) if target == HOME else Move("column", card, target) for card, _, target in line]
