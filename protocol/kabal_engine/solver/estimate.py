"""A guess at how far a state is from a win. It only orders the search, so no verdict depends on it."""

from typing import Final, NamedTuple

from ..card import KING, PACK, SUITS, rank_of, suit_of
from ..game import Game
from .state import FACE_DOWN, GAP, TURN_UP, State


class Weights(NamedTuple):
    """What each feature of a state costs."""

    card: int
    """A card in a column."""
    face_down: int
    column: int
    """A column that is not empty."""
    column_without_king: int
    """A column whose deepest card is not a king."""
    loose: int
    """A card that is not built on the one beneath it."""
    over_lower: int
    """A loose card somewhere above a lower one."""
    rank_gap: int
    """Each rank by which it is higher than the lowest."""
    over_own_suit: int
    """A loose card somewhere above a lower one of its suit, so that it must move before either goes home."""
    built_over_own_suit: int
    """The same, for a card in a sequence."""
    over_base: int
    """A loose card somewhere above one on which it could be built."""
    over_wanted: int
    """A card above one that a foundation wants next."""
    cell: int
    """A card in a cell."""
    crowding: int
    """The square of the number of full cells."""
    move: int
    """A move already made. This keeps lines short."""
    repeat: int
    """Each earlier state with the same estimate. Most are reshuffles of one another, and can wait."""


# Fitted to numbered deals above 10,000, for few states searched and short lines.
_WITH_CELLS: Final = Weights(
    card=45,
    face_down=30,
    column=5,
    column_without_king=6,
    loose=42,
    over_lower=35,
    rank_gap=0,
    over_own_suit=11,
    built_over_own_suit=52,
    over_base=4,
    over_wanted=31,
    cell=38,
    crowding=4,
    move=29,
    repeat=1,
)
_WITHOUT_CELLS: Final = Weights(
    card=20,
    face_down=34,
    column=28,
    column_without_king=7,
    loose=50,
    over_lower=33,
    rank_gap=4,
    over_own_suit=27,
    built_over_own_suit=10,
    over_base=13,
    over_wanted=2,
    cell=0,
    crowding=0,
    move=9,
    repeat=2,
)


def weights_for(game: Game) -> Weights:
    return _WITH_CELLS if game.cells else _WITHOUT_CELLS


class Estimate:
    def __init__(self, game: Game, weights: Weights) -> None:
        self.weights = weights
        self._column_cost = _ColumnCosts(game, weights).__getitem__
        self._cell_costs = [full * weights.cell + full * full * weights.crowding for full in range(game.cells + 1)]

    def of(self, state: State) -> int:
        columns = state.split(GAP)
        tail, cells = columns.pop(), columns.pop()
        laid = state.translate(TURN_UP)
        end = len(state) - len(tail) - len(cells) - 1
        covering = 0
        for card in tail[:-1]:
            if (place := laid.find(card, 0, end)) >= 0:
                covering += laid.find(GAP, place) - place - 1
        return sum(map(self._column_cost, columns)) + self._cell_costs[len(cells)] + covering * self.weights.over_wanted


class _ColumnCosts(dict[bytes, int]):
    """A column costs what it would without its last card, plus that card; so most of the work is shared."""

    def __init__(self, game: Game, weights: Weights) -> None:
        super().__init__({b"": 0})
        self._takes = game.takes
        self._weights = weights
        self._lower_in_suit = [frozenset(range(suit_of(card), card, len(SUITS))) for card in PACK]

    def __missing__(self, column: bytes) -> int:
        weights, cards = self._weights, column.translate(TURN_UP)
        card, beneath = cards[-1], cards[:-1]
        cost = self[column[:-1]] + weights.card
        if column[-1] >= FACE_DOWN:
            cost += weights.face_down
        blocks_suit = not self._lower_in_suit[card].isdisjoint(beneath)
        if not beneath:
            cost += weights.column + (weights.column_without_king if rank_of(card) != KING else 0)
        elif card in self._takes[column[-2]]:
            cost += weights.built_over_own_suit * blocks_suit
        else:
            cost += weights.loose + weights.over_own_suit * blocks_suit
            if (gap := rank_of(card) - rank_of(min(beneath))) > 0:
                cost += weights.over_lower + weights.rank_gap * gap
            for base in beneath:
                if card in self._takes[base]:
                    cost += weights.over_base
        self[column] = cost
        return cost
