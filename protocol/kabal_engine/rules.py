"""The rules: what one move does to a table, or why it is refused.

No refusal may depend on a face-down card, or a player could probe for it. So the rules look only at
face-up cards, and work equally on a full table and on the one its player sees.
"""

from itertools import pairwise
from typing import Final

from .card import ACE, NAMES, NO_CARD, SUIT_NAMES, SUITS, Card, card_of, rank_of, suit_of
from .game import MAX_CELLS, MAX_COLUMNS, Game
from .move import FIRST_FREE, Move
from .refusal import IllegalMove
from .table import Table

# A pile is a column's index, or one of these plus a cell's or a suit's index.
CELL: Final = MAX_COLUMNS
FOUNDATION: Final = CELL + MAX_CELLS
STOCK: Final = FOUNDATION + len(SUITS)

_BYTES: Final = [bytes([value]) for value in range(256)]

STEP_SIZE: Final = 4
"""A step is what undo needs, in bytes: from which pile, to which, how many cards, how many were shown."""


def apply(game: Game, table: Table, move: Move) -> tuple[Table, bytes, bytes]:
    """The next table, the cards that the move turned up or dealt, and the step that was taken."""
    if move.kind == "deal":
        return _deal(game, table)
    source, cards = locate(table, move.card)
    if move.kind == "column":
        target = _check_column(game, table, source, cards, move.place)
    elif move.kind == "foundation":
        target = _check_foundation(table, source, cards)
    else:
        target = _check_cell(table, source, cards, move.place)

    hidden, shown = table.hidden, b""
    if source < CELL and hidden[source] and hidden[source] + len(cards) == len(table.columns[source]):
        hidden = _with(hidden, source, hidden[source] - 1)
        shown = table.columns[source][hidden[source] : hidden[source] + 1]
    return (
        _carry(table, source, target, cards, hidden),
        shown,
        bytes((source, target, len(cards), len(shown))),
    )


def take_back(table: Table, step: bytes) -> Table:
    """The table as it was before the step."""
    source, target, count, shown = step
    if source == STOCK:
        covered, rest = table.columns[:count], table.columns[count:]
        return table._replace(
            columns=(*(column[:-1] for column in covered), *rest),
            stock=bytes(column[-1] for column in covered) + table.stock,
        )
    if target >= FOUNDATION:
        cards = bytes([card_of(table.foundations[target - FOUNDATION], target - FOUNDATION)])
    elif target >= CELL:
        cards = bytes([table.cells[target - CELL]])
    else:
        cards = table.columns[target][-count:]
    hidden = _with(table.hidden, source, table.hidden[source] + 1) if shown else table.hidden
    return _carry(table, target, source, cards, hidden)


def locate(table: Table, card: Card) -> tuple[int, bytes]:
    """The pile from which a face-up card can be lifted, and the cards that would come with it."""
    for index, column in enumerate(table.columns):
        if card in column:
            depth = column.index(card)
            if depth >= table.hidden[index]:
                return index, column[depth:]
    if card in table.cells:
        return CELL + table.cells.index(card), _BYTES[card]
    top = table.foundations[suit_of(card)]
    if rank_of(card) == top:
        return FOUNDATION + suit_of(card), bytes([card])
    if rank_of(card) < top:
        raise IllegalMove.of("illegal_move.covered_on_foundation", card=NAMES[card])
    raise IllegalMove.of("illegal_move.not_face_up", card=NAMES[card])


def _check_column(game: Game, table: Table, source: int, cards: bytes, column: int) -> int:
    card, takes = cards[0], game.takes
    if not 0 <= column < game.columns:
        raise IllegalMove.of("illegal_move.no_such_column", column=column + 1, game=game.title, columns=game.columns)
    if column == source:
        raise IllegalMove.of("illegal_move.same_column", card=NAMES[card], column=column + 1)
    if len(cards) > 1:
        if not all(upper in takes[lower] for lower, upper in pairwise(cards)):
            raise IllegalMove.of("illegal_move.not_a_sequence", card=NAMES[card])
        if game.sequence_limit == "cells" and len(cards) > table.free_cells + 1:
            if len(cards) == 2:
                raise IllegalMove.of("illegal_move.needs_a_cell")
            raise IllegalMove.of(
                "illegal_move.needs_cells", cards=len(cards), needed=len(cards) - 1, free=table.free_cells
            )
    if not table.columns[column]:
        if not game.fills_empty(card):
            raise IllegalMove.of("illegal_move.kings_only")
    elif card not in takes[table.columns[column][-1]]:
        if game.building == "suit":
            raise IllegalMove.of("illegal_move.build_in_suit", card=NAMES[card], column=column + 1)
        raise IllegalMove.of("illegal_move.build_in_colours", card=NAMES[card], column=column + 1)
    return column


def _check_foundation(table: Table, source: int, cards: bytes) -> int:
    card, suit = cards[0], suit_of(cards[0])
    if source >= FOUNDATION:
        raise IllegalMove.of("illegal_move.on_foundation", card=NAMES[card])
    if len(cards) > 1:
        raise IllegalMove.of("illegal_move.sequence_to_foundation", card=NAMES[card])
    needed = table.foundations[suit] + 1
    if rank_of(card) != needed:
        wanted = NAMES[card_of(needed, suit)]
        if needed == ACE:
            raise IllegalMove.of("illegal_move.foundation_starts", suit=SUIT_NAMES[suit], card=wanted)
        raise IllegalMove.of("illegal_move.foundation_needs", suit=SUIT_NAMES[suit], card=wanted)
    return FOUNDATION + suit


def _check_cell(table: Table, source: int, cards: bytes, cell: int) -> int:
    if not table.cells:
        raise IllegalMove.of("illegal_move.no_cells")
    if len(cards) > 1:
        raise IllegalMove.of("illegal_move.sequence_to_cell", card=NAMES[cards[0]])
    if cell == FIRST_FREE:
        if not table.free_cells:
            raise IllegalMove.of("illegal_move.cells_full")
        return CELL + table.cells.index(NO_CARD)
    if not 0 <= cell < len(table.cells):
        raise IllegalMove.of("illegal_move.no_such_cell", cell=cell + 1, cells=len(table.cells))
    if table.cells[cell] != NO_CARD:
        raise IllegalMove.of("illegal_move.cell_taken", cell=cell + 1, card=NAMES[table.cells[cell]])
    return CELL + cell


def _deal(game: Game, table: Table) -> tuple[Table, bytes, bytes]:
    if not table.stock:
        raise IllegalMove.of("illegal_move.stock_empty" if game.stock else "illegal_move.no_stock")
    shown = table.stock[: game.columns]
    columns = tuple(column + shown[index : index + 1] for index, column in enumerate(table.columns))
    step = bytes((STOCK, 0, len(shown), len(shown)))
    return table._replace(columns=columns, stock=table.stock[len(shown) :]), shown, step


def _carry(table: Table, source: int, target: int, cards: bytes, hidden: bytes) -> Table:
    columns, cells, foundations = list(table.columns), table.cells, table.foundations
    if source >= FOUNDATION:
        foundations = _with(foundations, source - FOUNDATION, rank_of(cards[0]) - 1)
    elif source >= CELL:
        cells = _with(cells, source - CELL, NO_CARD)
    else:
        columns[source] = columns[source][: -len(cards)]
    if target >= FOUNDATION:
        foundations = _with(foundations, target - FOUNDATION, rank_of(cards[0]))
    elif target >= CELL:
        cells = _with(cells, target - CELL, cards[0])
    else:
        columns[target] += cards
    return Table(tuple(columns), hidden, cells, foundations, table.stock)


def _with(values: bytes, index: int, value: int) -> bytes:
    return values[:index] + _BYTES[value] + values[index + 1 :]
