"""Agreement with the bundled bots, which plan from each new card to the next until every card is in sight."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise, takewhile
from typing import Final, TypeAlias

from kabal_engine import Table
from kabal_engine.blind import FULL_EFFORT, plan
from kabal_engine.rules import apply

from .agreement import Agreement
from .case import Comparison
from .line import LONGEST, Line, Played, Step
from .solver_lines import SolverLines

EFFORTS: Final = (10, 4, FULL_EFFORT)
"""Those of the medium, easy and hard bots."""
CAUTION_BITS: Final = 8
"""More is asked than of the solver, because a bot sees only what a person sees, and so chooses more like one."""
OPENING_STEPS: Final = 6
Stretch: TypeAlias = tuple[Played, Played]


class BotLines:
    def __init__(self, line: Line, solver: SolverLines, compared: Iterable[Comparison] = ()) -> None:
        self._line, self._solver = line, solver
        played = line.played[-2 * LONGEST :]
        reveals = [played[0], *(now for last, now in pairwise(played) if _unseen(now.table) < _unseen(last.table))]
        self._stretches, self._last_reveal = list(pairwise(reveals)), reveals[-1]
        self._planned = {(start, end, effort): alike for start, end, effort, alike in compared}

    def agreement(self, *, thorough: bool) -> Agreement | None:
        """None if no card was turned up. With every card in sight, the bots play the solver's line."""
        if not self._stretches:
            return None
        best = Agreement.of(self._line, [])
        for effort in EFFORTS:
            if not best.strong and (thorough or self._passes_trials(effort)):
                found = Agreement.of(self._line, self._followed(effort), CAUTION_BITS)
                best = max(best, found, key=lambda it: it.margin)
        return best

    def comparisons(self) -> list[Comparison]:
        """All that a quick examination would make, if no more cards were turned up."""
        for effort in EFFORTS:
            if self._stretches and self._passes_trials(effort):
                self._series(effort)
        return [Comparison(*key, alike) for key, alike in self._planned.items()]

    def _passes_trials(self, effort: int) -> bool:
        trials = self._trials()
        known = (self._planned.get((start.seq, end.seq, effort), True) for start, end in trials)
        return all(known) and all(self._is_planned(it, effort) for it in trials)

    def _trials(self) -> list[Stretch]:
        """Those after the opening, ordered so that a run which is no bot's shows it soon and cheaply."""
        line, strayed = self._line, {seq for (seq, _, _), planned in self._planned.items() if not planned}

        def is_late(start: Played) -> bool:
            """The hard bot thinks far longer once only one deal is left."""
            return len(start.table.stock) <= line.game.columns

        def effort_to_tell(stretch: Stretch) -> tuple[bool, bool, int]:
            start = stretch[0]
            return is_late(start), start.seq not in strayed, len(line.options(line.space.state_of(start.table)))

        opening_ends = max((step.seq for step in line.steps[:OPENING_STEPS]), default=0)
        first = min(len(self._stretches) * 2 // 5, sum(start.seq < opening_ends for start, _ in self._stretches))
        last_early = max(0, sum(not is_late(start) for start, _ in self._stretches) - 1)
        return sorted(self._stretches[min(first, last_early) :], key=effort_to_tell)

    def _series(self, effort: int) -> list[Stretch]:
        """The unbroken series of this bot's plans that runs through the middle of the run."""
        middle, planned = len(self._stretches) * 2 // 5, partial(self._is_planned, effort=effort)
        earlier = list(takewhile(planned, reversed(self._stretches[:middle])))
        return [*reversed(earlier), *takewhile(planned, self._stretches[middle:])]

    def _followed(self, effort: int) -> list[Step]:
        line, series = self._line, self._series(effort)
        shared = [step for step in line.steps if series and series[0][0].seq < step.seq <= series[-1][1].seq]
        if series and not _unseen(series[-1][1].table):
            shared += self._solver.shared_from(sum(step.seq <= self._last_reveal.seq for step in line.steps))
        return shared

    def _is_planned(self, stretch: Stretch, effort: int) -> bool:
        (start, end), line = stretch, self._line
        if (key := (start.seq, end.seq, effort)) not in self._planned:
            table = start.table
            for move in plan(line.game, table, effort):
                table = apply(line.game, table, move)[0]
            self._planned[key] = line.space.state_of(table) == line.space.state_of(end.table)
        return self._planned[key]


def _unseen(table: Table) -> int:
    return sum(table.hidden) + len(table.stock)
