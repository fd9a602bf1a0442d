"""What a player most likely means by pointing at a card, and whether they have anything left to try."""

from typing import Final

from .card import Card
from .choices import legal_moves
from .move import FIRST_FREE, Move
from .position import Position
from .rules import CELL, FOUNDATION, locate
from .table import Table

# With more ways than these to arrange the cards, a game is not called stuck, for it is checked after every move.
_MOST_ARRANGEMENTS: Final = 512
_MOST_WITH_A_FREE_CELL: Final = 64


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
    """Whether cards can at best go to and fro: without taking one back, none can go home, be dealt or be turned up."""
    if position.table.won or position.table.stock:
        return False
    reached, waiting = {_arrangement(position.table)}, [position]
    while waiting:
        now = waiting.pop()
        for move in legal_moves(now):
            if move.kind in ("undo", "restart") or _idle(now.table, move) or _home(now.table, move.card):
                continue
            after, shown = now.play(move)
            if shown or move.kind == "foundation":
                return False
            if (arrangement := _arrangement(after.table)) not in reached:
                reached.add(arrangement)
                waiting.append(after)
        if len(reached) > (_MOST_WITH_A_FREE_CELL if position.table.free_cells else _MOST_ARRANGEMENTS):
            return False
    return True


def _arrangement(table: Table) -> tuple[bytes, ...]:
    """The same whichever cell or empty column a card has gone to."""
    return bytes(sorted(table.cells)), *sorted(table.seen().columns)


def _home(table: Table, card: Card) -> bool:
    return locate(table, card)[0] >= FOUNDATION


def _idle(table: Table, move: Move) -> bool:
    """From one cell to another, or a whole column to an empty one."""
    source, cards = locate(table, move.card)
    if move.kind == "cell":
        return CELL <= source < FOUNDATION
    return move.kind == "column" and source < CELL and not table.columns[move.place] and cards == table.columns[source]
