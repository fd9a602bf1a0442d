"""What a player most likely means by pointing at a card, and whether they have anything left to try."""

from .card import Card
from .choices import legal_moves
from .move import FIRST_FREE, Move
from .position import Position
from .rules import CELL, FOUNDATION, locate
from .table import Table


def best_move(position: Position, cards: bytes) -> Move | None:
    """The best move of any of these cards: home, onto a card, to an empty column, to a cell. Deepest first."""
    table = position.table
    moves = [move for move in legal_moves(position) if move.card in cards and not _idle(table, move)]

    def order(move: Move) -> tuple[int, int]:
        if move.kind == "column":
            return 1 if table.columns[move.place] else 2, cards.index(move.card)
        return 0 if move.kind == "foundation" else 3, move.place != FIRST_FREE

    return min(moves, key=order, default=None)


def stuck(position: Position) -> bool:
    """Whether every legal move either takes something back or changes nothing."""
    table = position.table
    return not table.won and not any(
        move.kind == "deal"
        or (move.kind not in ("undo", "restart") and not _idle(table, move) and not _home(table, move.card))
        for move in legal_moves(position)
    )


def _home(table: Table, card: Card) -> bool:
    return locate(table, card)[0] >= FOUNDATION


def _idle(table: Table, move: Move) -> bool:
    """From one cell to another, or a whole column to an empty one."""
    source, cards = locate(table, move.card)
    if move.kind == "cell":
        return CELL <= source < FOUNDATION
    return move.kind == "column" and source < CELL and not table.columns[move.place] and cards == table.columns[source]
