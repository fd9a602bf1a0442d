"""A whole game's review, in a bounded time: a verdict on every position, and the moves that gave a win away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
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
# By these shares of the time, the line that stands has been searched, and then those that were taken back.
# The rest is for telling choice from luck.
_LINE_SHARE: Final = 0.4
_UNDONE_SHARE: Final = 0.55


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
    shorter: tuple[Move, ...]
    """For a game that was won, a win from the opening in fewer moves, if the solver found one."""


def analyse(positions: Sequence[Position], moves: Sequence[Move], budget: Budget) -> Analysis:
    """`budget` gives the positions of the largest search, and the seconds for all of them together."""
    return _Analyst(positions, moves, budget).analysis()


class _Analyst:
    def __init__(self, positions: Sequence[Position], moves: Sequence[Move], budget: Budget) -> None:
        self.game, self.positions, self.moves, self.budget = positions[0].game, positions, moves, budget
        self.tables = [position.table for position in positions]
        self.timeline = Timeline(self.game, self.tables, moves)
        self.began = budget.clock() if budget.clock else 0
        self.kept = {last + 1 for _, last in standing(moves)[:-1]}
        """The numbers of the moves that were not taken back."""

    def analysis(self) -> Analysis:
        for positions in (_QUICK_POSITIONS, self.budget.positions):
            self.timeline.search(self._line_to(len(self.moves)), self._solver(positions, _LINE_SHARE))
        won = self.tables[-1].won
        shorter = self._solver(self.budget.positions, _LINE_SHARE)(self.tables[0]).moves if won else ()
        for end in self._ends_taken_back():
            self.timeline.search(self._line_to(end), self._solver(_QUICK_POSITIONS, _UNDONE_SHARE))
        lasting = [move for move in self.kept if self._verdict(move - 1) == "winnable" != self._verdict(move)]
        turns = [self._turn(move) for move in [*lasting, *self._slips()][:MOST_TURNS]]
        verdicts = list(map(self.timeline.verdict, self.tables))
        return Analysis(
            verdicts,
            sorted(turns, key=lambda turn: turn.move),
            self.timeline.way_to_win(self.tables[-1]) if verdicts[-1] == "winnable" else (),
            shorter if len(shorter) < len(self.moves) else (),
        )

    def _verdict(self, after: int) -> Verdict:
        return self.timeline.verdict(self.tables[after])

    def _line_to(self, end: int) -> list[Table]:
        return [self.tables[first] for first, _ in standing(self.moves[:end])]

    def _ends_taken_back(self) -> Iterator[int]:
        """The unsettled positions at which the player began to take moves back, for as long as there is time."""
        for after, (move, following) in enumerate(pairwise(self.moves), 1):
            turned_back = takes_back(following) and not takes_back(move)
            if turned_back and self._verdict(after) != "winnable" and not self._time_is_up(_UNDONE_SHARE):
                yield after

    def _slips(self) -> list[int]:
        """The losing moves that were taken back, first those after which the player went on for longest."""
        wasted: dict[int, int] = {}
        slip = None
        for move in range(1, len(self.tables)):
            if self._verdict(move) != "lost":
                slip = None
            elif self._verdict(move - 1) == "winnable" and move not in self.kept:
                slip = move
            if slip:
                wasted[slip] = move - slip
        return sorted(wasted, key=lambda move: -wasted[move])

    def _turn(self, move: int) -> Turn:
        table, solver = self.tables[move - 1], self._solver(_QUICK_POSITIONS)
        turn = partial(Turn, move, move not in self.kept)
        if self._verdict(move) != "lost":
            return turn(self.timeline.way_to_win(table))
        # The known way may be the player's own, with all its detours.
        ways = [min(filter(None, [solver(table).moves, self.timeline.way_to_win(table)]), key=len)]
        if not self.game.face_down:
            return turn(ways[0])
        if not self._time_is_up() and (advised := self._win_by_advice(self.positions[move - 1], solver)):
            ways.insert(0, advised)
        unseen = unseen_in(self.tables[:move])
        shuffles = Shuffles(self.game, table, unseen, self._solver(_SHUFFLE_POSITIONS), self._time_is_up)
        weighed = []
        for way in ways:
            odds = shuffles.odds(self.moves[move - 1], way)
            if odds.cause == "choice":
                return turn(way, odds)
            weighed.append((way, odds))
        # It was luck only if no way had a lead.
        return turn(*min(weighed, key=lambda it: it[1].cause == "luck"))

    def _win_by_advice(self, position: Position, solver: Solver) -> tuple[Move, ...]:
        """What the bot that sees no hidden card would play, and the rest of the win, if that leaves one."""
        advice = plan(self.game, position.table)
        rest = solver(play_back(position, advice).last.table).moves if advice else ()
        return (*advice, *rest) if rest else ()

    def _solver(self, positions: int, share: float = 1) -> Solver:
        """One that gives up once this share of the whole time has gone."""

        def search(table: Table) -> Solution:
            most = min(positions, self.budget.positions)
            return solve(self.game, table, replace(self.budget, positions=most, seconds=self._seconds_left(share)))

        return search

    def _seconds_left(self, share: float) -> float | None:
        seconds, clock = self.budget.seconds, self.budget.clock
        return None if seconds is None or clock is None else self.began + seconds * share - clock()

    def _time_is_up(self, share: float = 1) -> bool:
        return (left := self._seconds_left(share)) is not None and left <= 0
