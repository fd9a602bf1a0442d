"""A quick search for a win once every card is in sight. Unlike the solver, it is cheap enough to run on guesses."""

from heapq import heappop, heappush
from itertools import count
from typing import Final

from ..card import KING
from ..game import Game
from .layout import HOME, Line, Piles, Step, after_line, key_of, take_step
from .steps import StepFinder

# These only order the search, and are set by judgement. A card on the table costs 1.
_COLUMN_COST: Final = 2
_HEAD_OVER_LOWER_COST: Final = 8
_BUILT_OVER_LOWER_COST: Final = 2


class _Costs(dict[bytes, int]):
    def __init__(self, game: Game) -> None:
        self.takes = game.takes
        self[b""] = 0

    def __missing__(self, pile: bytes) -> int:
        cost, lowest = _COLUMN_COST + len(pile), KING
        for depth, card in enumerate(pile):
            if card >> 2 <= lowest:
                lowest = card >> 2
            else:
                cost += _BUILT_OVER_LOWER_COST if card in self.takes[pile[depth - 1]] else _HEAD_OVER_LOWER_COST
        self[pile] = cost
        return cost


class Endgame:
    def __init__(self, game: Game, free_cells: int) -> None:
        self.finder, self.costs, self.tried = StepFinder(game, free_cells, reach=0), _Costs(game), 0

    def winning_line(self, piles: Piles, foundations: bytes, effort: int) -> Line:
        """Empty if `effort` tables show no win."""
        line = self.untangling(piles, foundations, effort)
        if line is None:
            return ()
        piles, foundations = after_line(piles, foundations, line)
        while steps := [step for step in self.finder.every(piles, foundations) if step[2] == HOME]:
            piles, foundations = take_step(piles, foundations, steps[0])
            line += (steps[0],)
        return line

    def untangling(self, piles: Piles, foundations: bytes, effort: int) -> Line | None:
        """A line after which no card lies over a lower one, so that the rest go straight to the foundations."""
        finder, costs, newest_first = self.finder, self.costs, count(0, -1)
        frontier: list[tuple[int, int, Piles, bytes, Line, Step | None]]
        frontier = [(0, next(newest_first), piles, foundations, (), finder.forced(piles, foundations))]
        met: set[object] = set()
        while frontier and len(met) < effort:
            _, _, piles, foundations, line, step = heappop(frontier)
            while step:
                piles, foundations = take_step(piles, foundations, step)
                line += (step,)
                step = finder.forced(piles, foundations)
            key = key_of(piles, 0)
            if key in met:
                continue
            met.add(key)
            self.tried += 1
            total = sum(map(costs.__getitem__, piles))
            if total == sum([_COLUMN_COST + len(pile) for pile in piles if pile]):
                return line
            for step in finder.every(piles, foundations):
                cost = total + self._change(piles, step)
                heappush(frontier, (cost, next(newest_first), piles, foundations, line, step))
        return None

    def _change(self, piles: Piles, step: Step) -> int:
        card, source, target = step
        costs, change, carried = self.costs, 0, bytes((card,))
        if source != HOME:
            depth = piles[source].index(card)
            change, carried = costs[piles[source][:depth]] - costs[piles[source]], piles[source][depth:]
        return change if target == HOME else change + costs[piles[target] + carried] - costs[piles[target]]
