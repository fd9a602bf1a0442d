"""A table as the network sees it: a list of the facts that hold."""

from functools import lru_cache
from typing import Final, TypeAlias

from ..card import PACK, UNKNOWN, Card
from . import facts
from .clearing import rounds_to_clear
from .column import HOLDERS, NOWHERE, STAND_IN_PLACES, SUIT_BELOW, Column, card_set
from .layout import Piles

TurnFacts: TypeAlias = tuple[int, ...]
"""How the table stood at a line's first turn-up. Empty if there was none."""

_PLACES: Final = range(NOWHERE + 1)
# A number for each unordered pair of places. A king's holders are both NOWHERE, and get the last.
_PAIRS: Final = [[min(max(a, b) * (max(a, b) + 1) // 2 + min(a, b), 36) for a in _PLACES] for b in _PLACES]
_DISTANCES: Final = (3, 1, 0, 0, 2, 2, 3, 2, 3)
_NEAREST: Final = [[min(a, b) for a in _DISTANCES] for b in _DISTANCES]
_TAKES: Final = [card_set(card for card in PACK if base in HOLDERS[card]) for base in PACK]
_TWIN: Final = 3
"""A card xor this is the other card of its rank and colour, which wants the same holders."""


class Features:
    """Describes the tables that can be reached without seeing another card."""

    def __init__(self, unseen: list[Card], stage: int, reach: int) -> None:
        self.stage, self.reach = stage, reach
        self.unseen = card_set(unseen)
        self._places = sum([facts.UNSEEN << 8 * card for card in unseen])
        self._unseen_cards = [
            (card, facts.UNSEEN_CARD + (card >> 2) * 30, SUIT_BELOW[card], *HOLDERS[card], card ^ _TWIN)
            for card in unseen
        ]

    def at_turn(self, piles: Piles) -> TurnFacts:
        takes = 0
        for pile in piles:
            if pile and pile[-1] != UNKNOWN:
                takes |= _TAKES[pile[-1]]
        return facts.TURN_EMPTY + min(piles.count(b""), 2), facts.TURN_FITS + min((takes & self.unseen).bit_count(), 7)

    def of(self, columns: list[Column], foundations: bytes, turn: TurnFacts) -> list[int]:
        unseen, all_places, heads = self.unseen, self._places, 0
        for column in columns:
            all_places |= column.places
            heads |= column.heads
        places, from_home = all_places.to_bytes(len(PACK), "little") + STAND_IN_PLACES, _from_home(foundations)

        found = [facts.DEALS_LEFT + self.stage, *turn, *[facts.FOUNDATION + rank for rank in foundations]]
        for card, row, below, first, second, twin in self._unseen_cards:
            rivalry = 1 if unseen >> twin & 1 else 2 if heads >> twin & 1 else 0
            found += (
                row + from_home[card] * 6 + places[below],
                facts.UNSEEN_HOLDERS + _PAIRS[places[first]][places[second]] * 3 + rivalry,
            )
        for index, (column, rounds) in enumerate(zip(columns, rounds_to_clear(columns, unseen), strict=True)):
            hidden, runs, _, _, blocked_by, _, own_facts, ways_home = column
            spared = index >= self.reach
            found += own_facts
            found.append(facts.CLEARS + ((rounds[0] if runs else 0) * 3 + (hidden if hidden < 2 else 2)) * 2 + spared)
            if not runs:
                continue
            for card, row, below in ways_home:
                found.append(row + from_home[card] * 96 + places[below])
            for (head, _, _, _, _, first, second, footing, blocks, covers), leaves in zip(runs, rounds, strict=True):
                one, other, twin = places[first], places[second], head ^ _TWIN
                holders = _PAIRS[one][other]
                found += (
                    facts.HEAD_HOLDERS + (holders * 4 + footing + blocks) * 2 + spared,
                    facts.HEAD_TWIN + holders * 3 + (1 if unseen >> twin & 1 else 2 if heads >> twin & 1 else 0),
                    facts.HEAD_RANK + ((head >> 2) * 4 + _NEAREST[one][other]) * 2 + blocks,
                    facts.HEAD_ROUND + (leaves * 4 + footing + blocks) * 3 + covers,
                )
            last = runs[-1].end
            found.append(facts.EXPOSED_RANK + (last >> 2) * 3 + (_TAKES[last] & unseen).bit_count())
            if not spared:
                found.append(facts.DEAL_BLOCKS + min((blocked_by & unseen).bit_count(), 11))
        return found


@lru_cache(maxsize=256)
def _from_home(foundations: bytes) -> list[int]:
    """For each card, how many must go to its foundation before it, counting up to four."""
    return [min((card >> 2) - foundations[card & 3], 4) for card in PACK]
