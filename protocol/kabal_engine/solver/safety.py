"""Which moves to a foundation can never cost the game.

A card is safe once everything that could be built on it, directly or through other cards, is home.
Strike those cards out of any winning line and it still wins, in no more moves: no other card was ever
built on them, and without them sequences are shorter, cells freer and face-down cards turned sooner.
That holds with a stock too, because a deal covers the same columns whether they are empty or not.
Aces are no reason to wait, since an ace that can move can go home instead.
"""

from ..card import ACE, PACK, Card, rank_of, suit_of
from ..game import Game


class SafeCards(dict[bytes, bytes]):
    """From the cards that the foundations want, to those of them that are safe to play."""

    def __init__(self, game: Game) -> None:
        self._takes = game.takes
        self._own_suit_only = game.building == "suit"

    def __missing__(self, wanted: bytes) -> bytes:
        if self._own_suit_only:
            return wanted
        safe = self[wanted] = bytes(card for card in wanted if card in PACK and self._is_safe(card, wanted))
        return safe

    def _is_safe(self, card: Card, wanted: bytes) -> bool:
        # Two ranks down reach every suit, and a foundation holds all the ranks below its top card.
        built = [lower for upper in self._takes[card] for lower in (upper, *self._takes[upper])]
        return all(lower < wanted[suit_of(lower)] or rank_of(lower) == ACE for lower in built)
