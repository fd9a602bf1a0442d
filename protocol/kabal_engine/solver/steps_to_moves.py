"""The search's steps as moves on the real table, with the safe cards' moves written in."""

from collections.abc import Iterable

from ..move import DEAL, Move
from ..rules import apply
from ..table import Table
from .space import FROM_STOCK, TO_CELL, TO_EMPTY, TO_FOUNDATION, Space, Step
from .state import wanted_by


def moves_for(space: Space, table: Table, steps: Iterable[Step]) -> list[Move]:
    moves, remaining = [], iter(steps)
    while not table.won:
        moves.append(_safe_move(space, table) or _move(table, next(remaining)))
        table = apply(space.game, table, moves[-1])[0]
    return moves


def _safe_move(space: Space, table: Table) -> Move | None:
    exposed = table.cells + b"".join([column[-1:] for column in table.columns])
    for card in space.safe[wanted_by(table.foundations)]:
        if card in exposed:
            return Move("foundation", card)
    return None


def _move(table: Table, step: Step) -> Move:
    card, target = step
    if target == FROM_STOCK:
        return DEAL
    if target == TO_FOUNDATION:
        return Move("foundation", card)
    if target == TO_CELL:
        return Move("cell", card)
    if target >= TO_EMPTY:
        # The search sorts the columns that the stock will not reach, so any empty one of those will do.
        return Move("column", card, table.columns.index(b"", min(target - TO_EMPTY, len(table.stock))))
    return Move("column", card, next(index for index, column in enumerate(table.columns) if target in column))
