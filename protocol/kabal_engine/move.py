"""Moves, and their notation: strict on the wire, forgiving where people type."""

import re
import unicodedata
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from .card import CARDS, NAMES, NO_CARD, SUITS, Card
from .refusal import MalformedMove, quoted

FIRST_FREE: Final = -1


class Move(NamedTuple):
    kind: Literal["column", "foundation", "cell", "deal", "undo", "restart"]
    """Where the card goes, or which of the three cardless moves this is."""
    card: Card = NO_CARD
    place: int = FIRST_FREE
    """The column or cell, counted from 0."""

    def __str__(self) -> str:
        if self.card == NO_CARD:
            return self.kind
        letter = "" if self.kind == "column" else self.kind[0]
        return f"{NAMES[self.card]}-{letter}{'' if self.place == FIRST_FREE else self.place + 1}"


DEAL: Final = Move("deal")
UNDO: Final = Move("undo")
RESTART: Final = Move("restart")

_WORDS: Final = {str(move): move for move in (DEAL, UNDO, RESTART)}
_CARD_MOVE: Final = re.compile(r"([A2-9TJQK][CDHS])-(f|c|c?[1-9][0-9]?)")
_TYPED_MOVE: Final = re.compile(r"(10|[a2-9tjqk])([cdhs])(?:\s*-\s*|\s+)(f|c|c?[1-9][0-9]?)")
_PLAIN: Final = str.maketrans(
    {
        **dict(zip("♣♦♥♠♧♢♡♤", SUITS.lower() * 2, strict=True)),
        # Word processors turn a hyphen into a dash, and phones add a selector after a suit symbol.
        **dict.fromkeys("‐‒–—−", "-"),
        **dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b", ""),
    }
)


@lru_cache(maxsize=2048)
def parse_move(text: str) -> Move:
    """A move in the exact form that the wire takes."""
    if text in _WORDS:
        return _WORDS[text]
    match = _CARD_MOVE.fullmatch(text)
    if not match:
        raise MalformedMove.of("malformed_move", text=quoted(text))
    card, target = CARDS[match[1]], match[2]
    if target == "f":
        return Move("foundation", card)
    if target[0] == "c":
        return Move("cell", card, int(target[1:]) - 1 if target[1:] else FIRST_FREE)
    return Move("column", card, int(target) - 1)


def read_move(text: str) -> Move:
    """A move as a person types it: any letter case, 10 for T, suit symbols, a space for the hyphen."""
    plain = _plain(text).strip()
    if plain in _WORDS:
        return _WORDS[plain]
    match = _TYPED_MOVE.fullmatch(plain)
    if not match:
        raise MalformedMove.of("malformed_move", text=quoted(text))
    rank = "T" if match[1] == "10" else match[1].upper()
    return parse_move(f"{rank}{match[2].upper()}-{match[3]}")


def split_moves(line: str) -> list[str]:
    """The words of a line, with a card and a place that stand apart (`7h 3`) kept together."""
    return [match[0] for match in re.finditer(rf"{_TYPED_MOVE.pattern}(?![^\s,;])|[^\s,;]+", _plain(line))]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).lower()
