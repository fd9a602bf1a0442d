"""Chooses the moves up to the next new card."""

from typing import Final

from ..game import Game
from ..move import DEAL, Move
from ..table import Table
from .endgame import Endgame
from .layout import HOME, Line
from .network import shipped_network
from .rollouts import Rollouts
from .search import Searcher, patience
from .trimming import line_to_play

FULL_EFFORT: Final = 300

# With at most one deal left there are far more lines, and little enough is unseen for rollouts to tell.
_CAREFUL_EFFORT: Final = 100
"""Below this, the player takes no more care then than before."""
_LATE_SEARCH_FACTOR: Final = 4
_ROLLOUTS_FACTOR: Final = 7


def plan(game: Game, table: Table, effort: int = FULL_EFFORT) -> list[Move]:
    """Moves up to the first that shows a new card, or up to the win. An empty list means giving up.

    `effort` is about how many tables the search may judge.
    """
    table = table.seen()
    if not table.stock and not any(table.hidden):
        return _moves(Endgame(game, table.free_cells).winning_line(table.columns, table.foundations, patience(effort)))
    network, careful = shipped_network(), effort >= _CAREFUL_EFFORT and len(table.stock) <= game.columns
    endings = Searcher(game, table, network).endings(table, effort * _LATE_SEARCH_FACTOR if careful else max(effort, 1))
    if not endings:
        return []
    best = Rollouts(game, table, network).best(endings, effort * _ROLLOUTS_FACTOR) if careful else endings[0]
    moves = _moves(line_to_play(table, best))
    return moves if best.turn else [*moves, DEAL]


def _moves(line: Line) -> list[Move]:
    return [Move("foundation", card) if target == HOME else Move("column", card, target) for card, _, target in line]
