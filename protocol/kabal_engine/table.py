"""Where every card lies. Tables are immutable, and share the piles that a move leaves alone."""

from typing import Final, NamedTuple

from .card import KING, NO_CARD, SUITS, UNKNOWN, Card, card_of
from .deal import Deal, deck_of
from .game import Game

_ALL_HOME: Final = bytes([KING] * len(SUITS))


class Table(NamedTuple):
    columns: tuple[bytes, ...]
    """Each column's cards, deepest first."""
    hidden: bytes
    """How many cards of each column are face down."""
    cells: bytes
    """A card or NO_CARD for each cell."""
    foundations: bytes
    """The highest rank on each suit's foundation, or 0."""
    stock: bytes
    """The first card is the next one dealt."""

    @classmethod
    def dealt(cls, game: Game, deal: Deal) -> "Table":
        deck = deck_of(deal)
        laid, rest = deck[: game.dealt], deck[game.dealt :]
        columns = tuple(laid[index :: game.columns] for index in range(game.columns))
        hidden = bytes(len(column) - 1 if game.face_down else 0 for column in columns)
        if game.cells:
            return cls(columns, hidden, rest.ljust(game.cells, bytes([NO_CARD])), bytes(4), b"")
        return cls(columns, hidden, b"", bytes(4), rest)

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return self.foundations == _ALL_HOME

    @property
    def free_cells(self) -> int:
        return self.cells.count(NO_CARD)

    def face_up(self, column: int) -> bytes:
        return self.columns[column][self.hidden[column] :]

    def foundation_tops(self) -> list[Card]:
        return [card_of(rank, suit) for suit, rank in enumerate(self.foundations) if rank]

    def seen(self) -> "Table":
        """The table as its player sees it. Whatever leaves the server is made from this."""
        blank = bytes([UNKNOWN])
        columns = tuple(blank * hidden + self.face_up(index) for index, hidden in enumerate(self.hidden))
        return self._replace(columns=columns, stock=blank * len(self.stock))

    def showing(self, shown: bytes) -> "Table":
        """A seen table with its newly turned cards filled in, left to right."""
        turned = [index for index in range(len(self.columns)) if self.face_up(index)[-1:] == bytes([UNKNOWN])]
        columns = list(self.columns)
        for index, card in zip(turned, shown, strict=True):
            columns[index] = columns[index][:-1] + bytes([card])
        return self._replace(columns=tuple(columns))
