"""A table packed into one short byte string, so that a million of them fit in memory.

The parts, with GAP between them, are each column, the cards in the cells, and the tail: the card that
each foundation wants next, then the size of the stock. Tables that differ only in the order of their
cells, or of columns that will be dealt no more cards, play alike and pack alike.
"""

from typing import Final, TypeAlias

from ..card import NO_CARD, card_of
from ..table import Table

State: TypeAlias = bytes

GAP: Final = b"\xff"
FACE_DOWN: Final = 64
"""Added to a card that lies face down."""
TURN_UP: Final = bytes(code - FACE_DOWN if FACE_DOWN <= code < 2 * FACE_DOWN else code for code in range(256))
ALONE: Final = tuple(bytes([code]) for code in range(256))


def parts_of(table: Table) -> tuple[list[bytes], bytes, bytes]:
    """The columns, the cards in the cells, and the cards that the foundations want."""
    columns = [
        bytes(card + FACE_DOWN for card in column[:hidden]) + column[hidden:]
        for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    return columns, bytes(sorted(card for card in table.cells if card != NO_CARD)), wanted_by(table.foundations)


def wanted_by(foundations: bytes) -> bytes:
    """A full foundation wants a number just beyond the pack."""
    return bytes(card_of(rank + 1, suit) for suit, rank in enumerate(foundations))


def pack(columns: list[bytes], cells: bytes, wanted: bytes, stock: int) -> State:
    if stock < len(columns):
        columns = columns[:stock] + sorted(columns[stock:])
    return GAP.join((*columns, cells, wanted + ALONE[stock]))


def uncovered(column: bytes, count: int) -> bytes:
    """The column without its last cards, and with the card that they covered face up."""
    rest = column[:-count]
    if rest and rest[-1] >= FACE_DOWN:
        return rest[:-1] + ALONE[rest[-1] - FACE_DOWN]
    return rest
