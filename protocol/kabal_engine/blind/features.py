"""An ending as the network sees it: a list of the facts that hold, each a row of its first layer.

No fact names a suit, so what was learnt about one suit holds for all. Ranks count from 0 here.
"""

from itertools import accumulate
from typing import Final

from ..card import KING, PACK, UNKNOWN, Card
from ..game import Game
from ..table import Table
from .clearing import HOLDERS, Run, rounds_to_clear, runs_of
from .column import Columns, card_set
from .search import Ending
from .table_cost import unseen_cards

# Where a card is. The last two are relative to another card in the same column.
_HOME, _UNSEEN, _EXPOSED, _BURIED_END, _BUILT_ON, _BURIED_BUILT_ON, _BENEATH, _ABOVE = range(8)
_DISTANCE_AS_HOLDER: Final = (3, 1, 0, 0, 2, 2, 3, 2)
_PAIRS: Final = [[max(a, b) * (max(a, b) + 1) // 2 + min(a, b) for a in range(8)] for b in range(8)]
_NO_HOLDERS: Final = 36

# What a face-up card lies on.
_ON_NOTHING, _ON_HIDDEN, _ON_MISFIT, _ON_HOLDER = range(4)

# The first row of each family of facts. The _SPARED families repeat others, for columns that the next deal misses.
(
    _CARD, _HEAD_HOLDERS, _OVER_OWN_SUIT, _HEAD, _OVER_LOWEST, _OVER_PREVIOUS, _FROM_HOME, _SUIT_BELOW,
    _UNSEEN_RANK, _UNSEEN_HOLDERS, _SHAPE, _EXPOSED_RANK, _LOWEST, _DEAL_BLOCKS, _FOUNDATION, _DEALS_LEFT,
    _TURN_MOVES, _TURN_EMPTY, _TURN_FITS, _CLEARS, _SPARED_CARD, _SPARED_HOLDERS, _SPARED_FROM_HOME, _SPARED_CLEARS,
    FACTS,
) = accumulate(
    (0, 156, 148, 26, 104, 25, 25, 30, 48, 13, 37, 36, 39, 52, 12, 14, 6, 7, 3, 8, 24, 156, 148, 30, 24)
)  # fmt: skip


class Features:
    """Describes the endings that can be reached from one table."""

    def __init__(self, game: Game, table: Table, known: Columns) -> None:
        self.known = known
        self.reach = min(len(table.stock), game.columns)
        self.deals_left = min(-(-len(table.stock) // game.columns), 5)
        self.unseen_cards = unseen_cards(table)
        self.unseen = card_set(self.unseen_cards)
        self.runs: dict[bytes, list[Run]] = {}

    def of(self, ending: Ending) -> list[int]:
        piles, foundations = ending.piles, ending.foundations
        for pile in piles:
            if pile not in self.runs:
                self.runs[pile] = runs_of(pile)
        runs = [self.runs[pile] for pile in piles]
        places = self._places(runs)
        facts = [_DEALS_LEFT + self.deals_left, *(_FOUNDATION + rank for rank in foundations)]
        facts += self._turn(ending)
        for card in self.unseen_cards:
            rank = card >> 2
            facts += (
                _UNSEEN_RANK + rank,
                _UNSEEN_HOLDERS + _holders(card, places),
                _FROM_HOME + min(rank - foundations[card & 3], 4) * 6,
            )
            if rank:
                facts.append(_SUIT_BELOW + places[card - 4] * 6)
        for index, rounds in enumerate(rounds_to_clear(piles, runs, self.unseen)):
            reached = index < self.reach
            facts += self._column(piles[index], reached, rounds)
            facts += _face_up(piles[index], runs[index], reached, places, foundations)
        return facts

    def _places(self, runs: list[list[Run]]) -> list[int]:
        places = [_HOME] * len(PACK)
        for card in self.unseen_cards:
            places[card] = _UNSEEN
        for index, column in enumerate(runs):
            under_short_deal = index < self.reach < len(runs)
            for run in column:
                buried = under_short_deal or run is not column[-1]
                for card in run.cards:
                    places[card] = _BURIED_BUILT_ON if buried else _BUILT_ON
                places[run.cards[-1]] = _BURIED_END if buried else _EXPOSED
        return places

    def _turn(self, ending: Ending) -> list[int]:
        if not ending.turn:
            return [_TURN_MOVES]
        takes_now = 0
        for pile in ending.turn:
            takes_now |= self.known[pile].takes_now
        return [
            _TURN_MOVES + min(len(ending.line), 6),
            _TURN_EMPTY + min(ending.turn.count(b""), 2),
            _TURN_FITS + min((takes_now & self.unseen).bit_count(), 7),
        ]

    def _column(self, pile: bytes, reached: bool, rounds: int) -> list[int]:
        column = self.known[pile]
        hidden = min(column.hidden, 2)
        facts = [_SHAPE + (hidden * 6 + min(column.runs, 5)) * 2 + reached, _CLEARS + rounds * 3 + hidden]
        if not reached:
            facts.append(_SPARED_CLEARS + rounds * 3 + hidden)
        if column.runs:
            facts.append(_EXPOSED_RANK + (pile[-1] >> 2) * 3 + (column.takes_now & self.unseen).bit_count())
            facts.append(_LOWEST + ((column.lowest - 1) * 2 + reached) * 2 + (hidden > 0))
            if reached:
                facts.append(_DEAL_BLOCKS + min((column.blocked_by & self.unseen).bit_count(), 11))
        return facts


def _face_up(pile: bytes, runs: list[Run], reached: bool, places: list[int], foundations: bytes) -> list[int]:
    places = places[:]
    for card in pile[pile.count(UNKNOWN) :]:
        places[card] = _ABOVE
    facts: list[int] = []
    lowest_in_suit, previous = [KING] * 4, 0
    footing = _ON_HIDDEN if UNKNOWN in pile else _ON_NOTHING
    for number, run in enumerate(runs, 1):
        covers = len(runs) - number
        for card in run.cards:
            rank, suit = card >> 2, card & 3
            blocks = lowest_in_suit[suit] < rank
            depth = 2 + min(covers, 3) if covers else 1 if card == pile[-1] else 2
            lying = (rank * 4 + footing) * 3 + min(covers, 2)
            from_home = min(rank - foundations[suit], 4) * 6 + depth
            facts += (_CARD + lying, _FROM_HOME + from_home)
            if not reached:
                facts += (_SPARED_CARD + lying, _SPARED_FROM_HOME + from_home)
            if rank:
                facts.append(_SUIT_BELOW + places[card - 4] * 6 + depth)
            if footing != _ON_HOLDER:
                holders = _holders(card, places) * 4 + footing + blocks
                nearest = min([_DISTANCE_AS_HOLDER[places[holder]] for holder in HOLDERS[card]] or [3])
                facts += (_HEAD_HOLDERS + holders, _HEAD + (rank * 4 + nearest) * 2 + blocks)
                if not reached:
                    facts.append(_SPARED_HOLDERS + holders)
                if footing == _ON_MISFIT:
                    facts += (_OVER_LOWEST + 12 + rank - min(lowest_in_suit), _OVER_PREVIOUS + 12 + rank - previous)
            if blocks:
                facts.append(_OVER_OWN_SUIT + rank * 2 + (footing != _ON_HOLDER))
            else:
                lowest_in_suit[suit] = rank
            places[card], previous, footing = _BENEATH, rank, _ON_HOLDER
        footing = _ON_MISFIT
    return facts


def _holders(card: Card, places: list[int]) -> int:
    if not HOLDERS[card]:
        return _NO_HOLDERS
    first, second = HOLDERS[card]
    return _PAIRS[places[first]][places[second]]
