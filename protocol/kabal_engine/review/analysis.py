"""A whole game's review, in a bounded time: a verdict on every position, and the moves that gave a win away."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final

from ..blind import plan
from ..move import Move
from ..position import Position
from ..record import play_back
from ..solver import Budget, Solution, solve
from ..table import Table
from .luck import Odds, Shuffles, unseen_in
from .standing import standing, takes_back
from .timeline import Solver, Timeline, Verdict

MOST_TURNS: Final = 4
_SHUFFLE_POSITIONS: Final = 3000
_QUICK_POSITIONS: Final = 10_000
# By these shares of the time, the line that stands has been searched, its turn weighed, and the other lines searched.
_LINE_SHARE: Final = 0.45
_WEIGHING_SHARE: Final = 0.85


@dataclass(frozen=True)
class Turn:
    """A move before which the game could be won, and after which no win is known."""

    move: int
    """Counted from 1, undos included."""
    taken_back: bool
    better: tuple[Move, ...]
    """A whole win from the table before it."""
    odds: Odds | None = None
    """Only for a game that hides cards, and a move that is proved to lose."""


@dataclass(frozen=True)
class Analysis:
    verdicts: list[Verdict]
    """For the opening, and for the position after each move."""
    turns: list[Turn]
    """In the order of play. At most one was not taken back."""
    finish: tuple[Move, ...]
    """A win from the last position, if the game was given up while there was one."""


def analyse(positions: Sequence[Position], moves: Sequence[Move], budget: Budget) -> Analysis:
    """`budget` gives the positions of the largest search, and the seconds for all of them together."""
    return _Analyst(positions, moves, budget).analysis()


class _Analyst:
    def __init__(self, positions: Sequence[Position], moves: Sequence[Move], budget: Budget) -> None:
        self.game, self.positions, self.moves, self.budget = positions[0].game, positions, moves, budget
        self.tables = [position.table for position in positions]
        self.timeline = Timeline(self.game, self.tables, moves)
        self.began = budget.clock() if budget.clock else 0
        self.time_is_up, self.weighing_is_over = budget.timer(), budget.timer(_WEIGHING_SHARE)

    def analysis(self) -> Analysis:
        for positions in (_QUICK_POSITIONS, self.budget.positions):
            self.timeline.search(self._line_to(len(self.moves)), self._solver(positions, _LINE_SHARE))
        kept = [last + 1 for (_, last), _ in pairwise(standing(self.moves))]
        turns = [
            self._turn(move, _WEIGHING_SHARE, self.weighing_is_over, taken_back=False)
            for move in kept
            if self._verdict(move - 1) == "winnable" != self._verdict(move)
        ]
        for end in self._ends_taken_back():
            self.timeline.search(self._line_to(end), self._solver(_QUICK_POSITIONS))
        slips = self._slips(set(kept))[: MOST_TURNS - len(turns)]
        # A line that was taken back may have met the one that stands, and shown a win after all.
        turns = [turn for turn in turns if self._verdict(turn.move) != "winnable"]
        turns += [self._turn(move, 1, self.time_is_up, taken_back=True) for move in slips]
        verdicts = list(map(self.timeline.verdict, self.tables))
        finish = self.timeline.way_to_win(self.tables[-1]) if verdicts[-1] == "winnable" else ()
        return Analysis(verdicts, sorted(turns, key=lambda turn: turn.move), finish)

    def _verdict(self, after: int) -> Verdict:
        return self.timeline.verdict(self.tables[after])

    def _line_to(self, end: int) -> list[Table]:
        return [self.tables[first] for first, _ in standing(self.moves[:end])]

    def _ends_taken_back(self) -> Iterator[int]:
        """The unsettled positions at which the player began to take moves back, for as long as there is time."""
        for after, (move, following) in enumerate(pairwise(self.moves), 1):
            turned_back = takes_back(following) and not takes_back(move)
            if turned_back and self._verdict(after) != "winnable" and not self.time_is_up():
                yield after

    def _slips(self, kept: set[int]) -> list[int]:
        """The losing moves that were taken back, first those after which the player went on for longest."""
        wasted: dict[int, int] = {}
        slip = None
        for move in range(1, len(self.tables)):
            if self._verdict(move) != "lost":
                slip = None
            elif self._verdict(move - 1) == "winnable" and move not in kept:
                slip = move
            if slip:
                wasted[slip] = move - slip
        return sorted(wasted, key=lambda move: -wasted[move])

    def _turn(self, move: int, share: float, time_is_up: Callable[[], bool], *, taken_back: bool) -> Turn:
        table, solver = self.tables[move - 1], self._solver(_QUICK_POSITIONS, share)
        # The known way may be the player's own, with all its detours.
        ways = [min(filter(None, [solver(table).moves, self.timeline.way_to_win(table)]), key=len)]
        if not self.game.face_down or self._verdict(move) != "lost":
            return Turn(move, taken_back, ways[0])
        if not time_is_up() and (advised := self._win_by_advice(self.positions[move - 1], solver)):
            ways.insert(0, advised)
        unseen = unseen_in(self.tables[:move])
        shuffles = Shuffles(self.game, table, unseen, self._solver(_SHUFFLE_POSITIONS, share), time_is_up)
        weighed = []
        for way in ways:
            odds = shuffles.odds(self.moves[move - 1], way)
            if odds.cause == "choice":
                return Turn(move, taken_back, way, odds)
            weighed.append(Turn(move, taken_back, way, odds))
        # It was luck only if no way had a lead.
        return next((turn for turn in weighed if turn.odds and turn.odds.cause == "unclear"), weighed[0])

    def _win_by_advice(self, position: Position, solver: Solver) -> tuple[Move, ...]:
        """What the bot that sees no hidden card would play, and the rest of the win, if that leaves one."""
        advice = plan(self.game, position.table)
        rest = solver(play_back(position, advice).last.table).moves if advice else ()
        return (*advice, *rest) if rest else ()

    def _solver(self, positions: int, share: float = 1) -> Solver:
        """One that gives up once this share of the whole time has gone."""

        def search(table: Table) -> Solution:
            budget = replace(self.budget, positions=min(positions, self.budget.positions))
            if budget.seconds is not None and budget.clock:
                budget = replace(budget, seconds=self.began + budget.seconds * share - budget.clock())
            return solve(self.game, table, budget)

        return search
