"""Which positions of a game could still be won without taking anything back.

Whatever leads to a winnable table is winnable, and whatever follows a lost one is lost. So a few searches settle a
whole line, and what they find also holds for the lines that were taken back.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from ..game import Game
from ..move import Move
from ..rules import apply
from ..solver import Solution
from ..table import Table
from .standing import takes_back

Verdict: TypeAlias = Literal["winnable", "lost", "unknown"]
Solver: TypeAlias = Callable[[Table], Solution]


class Timeline:
    def __init__(self, game: Game, tables: Sequence[Table], moves: Sequence[Move]) -> None:
        """`tables` holds the opening and the table after each move."""
        self._game = game
        self._steps = [
            (before, move, after)
            for (before, after), move in zip(pairwise(tables), moves, strict=True)
            if not takes_back(move)
        ]
        self._next_move: dict[Table, Move] = {}
        """For each table that is known to be winnable. An entry is never replaced, so no way goes in a circle."""
        self._lost: set[Table] = set()
        self._spread()

    def verdict(self, table: Table) -> Verdict:
        return "winnable" if table.won or table in self._next_move else "lost" if table in self._lost else "unknown"

    def way_to_win(self, table: Table) -> tuple[Move, ...]:
        """From a winnable table."""
        moves = []
        while not table.won:
            moves.append(self._next_move[table])
            table = apply(self._game, table, moves[-1])[0]
        return tuple(moves)

    def search(self, line: Sequence[Table], solve: Solver) -> None:
        """Settle as much as `solve` can of a line in which each table follows from the one before."""
        tried: set[Table] = set()

        def verdict(table: Table) -> Verdict:
            if self.verdict(table) == "unknown" and table not in tried:
                tried.add(table)
                self._learn(table, solve(table))
            return self.verdict(table)

        # Later tables are easier to settle, so the first lost one is looked for before the last winnable one.
        lost_from = len(line)
        if verdict(line[-1]) == "lost":
            lost_from = bisect_left(line, True, key=lambda table: verdict(table) == "lost")
        bisect_left(line, True, hi=lost_from, key=lambda table: verdict(table) != "winnable")

    def _learn(self, table: Table, solution: Solution) -> None:
        if solution.verdict == "unwinnable":
            self._lost.add(table)
        way = []
        for move in solution.moves:
            way.append((table, move))
            table = apply(self._game, table, move)[0]
        for before, move in reversed(way):
            self._next_move.setdefault(before, move)
        self._spread()

    def _spread(self) -> None:
        for before, move, after in reversed(self._steps):
            if self.verdict(after) == "winnable":
                self._next_move.setdefault(before, move)
        for before, _, after in self._steps:
            if before in self._lost:
                self._lost.add(after)
