"""A card is a number from 0 to 51, in the order AC AD AH AS 2C … KS."""

from typing import Final, TypeAlias

Card: TypeAlias = int

RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
SUIT_SYMBOLS: Final = "♣♦♥♠"
SUIT_NAMES: Final = ("clubs", "diamonds", "hearts", "spades")
ACE: Final = 1
KING: Final = 13
PACK: Final = range(52)

UNKNOWN: Final[Card] = 254
"""Stands, on a player's own copy of the table, for a card that they have not been shown."""
NO_CARD: Final[Card] = 255
"""An empty cell."""

NAMES: Final = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARDS: Final = {name: card for card, name in enumerate(NAMES)}


def rank_of(card: Card) -> int:
    """1 for an ace, up to 13 for a king."""
    return (card >> 2) + 1


def suit_of(card: Card) -> int:
    """An index into SUITS."""
    return card & 3


def card_of(rank: int, suit: int) -> Card:
    return (rank - 1) * 4 + suit


def is_red(card: Card) -> bool:
    return card & 3 in (1, 2)
