"""Guesses which steps lead on to a good ending, far more cheaply than the network could judge each of them."""

from ..card import UNKNOWN
from ..game import Game
from .column import column_facts
from .facts import ON_FOUNDATION, ON_HIDDEN, ON_HOLDER, ON_MISFIT, ON_NOTHING
from .layout import HOME, Piles, Step
from .weights import SCALE, Row, Weights

_TO_FOUNDATION, _TO_CARD, _TO_EMPTY = range(3)


class _ColumnPromises(dict[bytes, int]):
    def __init__(self, weights: Row, *, spared: bool) -> None:
        self.weights, self.spared = weights, spared

    def __missing__(self, pile: bytes) -> int:
        promise = self[pile] = sum(map(self.weights.__getitem__, column_facts(pile, self.spared)))
        return promise


class Ordering:
    def __init__(self, game: Game, weights: Weights, stage: int, reach: int) -> None:
        self.takes, self.by_kind = game.takes, weights.step_promise[stage]
        reached, spared = (_ColumnPromises(weights.column_promise[stage], spared=side) for side in (False, True))
        self.by_column = [reached if index < reach else spared for index in range(game.columns)]

    def promises(
        self, piles: Piles, foundations: bytes, heads: bytes, previous: Step, steps: list[Step]
    ) -> list[float]:
        """For each step, in log-odds. `heads` are those of the runs that could move."""
        takes, by_column = self.takes, self.by_column
        _, previous_source, previous_target = previous
        found = []
        for card, source, target in steps:
            if source == HOME:
                promise, carried, uncovered, footing = 0, bytes((card,)), card, ON_FOUNDATION
            else:
                pile = piles[source]
                depth = pile.index(card)
                promise, carried = by_column[source][pile[:depth]] - by_column[source][pile], pile[depth:]
                if not depth or pile[depth - 1] == UNKNOWN:
                    uncovered, footing = UNKNOWN, ON_HIDDEN if depth else ON_NOTHING
                else:
                    uncovered = pile[depth - 1]
                    footing = ON_HOLDER if card in takes[uncovered] else ON_MISFIT
            if target == HOME:
                landing = _TO_FOUNDATION
            else:
                pile = piles[target]
                promise += by_column[target][pile + carried] - by_column[target][pile]
                landing = _TO_CARD if pile else _TO_EMPTY
            ready = foundations[uncovered & 3] == uncovered >> 2
            wanted = heads.translate(None, takes[uncovered]) != heads
            follows = previous_source in (source, target) or previous_target == target
            kind = (footing * 3 + landing) * 8 + ready * 4 + wanted * 2 + follows
            found.append((promise + self.by_kind[kind]) / SCALE)
        return found
