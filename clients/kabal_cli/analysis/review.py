"""A review of a replay or a game record, as fields and in words."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from kabal_engine import Playback, Record
from kabal_engine.review import Review, Timing, review, timing
from kabal_engine.solver import Budget, solve

from ..text.formatting import clock, counted
from ..text.table import draw


@dataclass(frozen=True)
class Report:
    record: Record
    won: bool
    review: Review
    timing: Timing | None
    """A game record has no times."""

    @classmethod
    def of(
        cls,
        record: Record,
        playback: Playback,
        times: list[int] | None,
        seconds: float,
        on_progress: Callable[[int, int], object],
    ) -> "Report":
        solver = partial(solve, record.game, budget=Budget(seconds=seconds, clock=time.monotonic))
        found = review(playback.positions, record.moves, solver, on_progress)
        return cls(
            record, playback.last.table.won, found, timing(playback.positions, record.moves, times) if times else None
        )

    def fields(self) -> dict[str, Any]:
        opening, chance = self.review.opening, self.review.last_chance
        return {
            "game": self.record.game.id,
            "won": self.won,
            "moves": len(self.record.moves),
            "solver_verdict": opening.verdict,
            "solver_moves": len(opening.moves) or None,
            "time": self.timing
            and {
                "longest": [{"at": number, "ms": ms} for number, ms in self.timing.longest],
                "milestones": [{"foundation": cards, "ms": ms} for cards, ms in self.timing.milestones],
                "undone_ms": self.timing.undone_ms,
            },
            "last_chance": chance
            and {
                "after": chance.after,
                "move": str(chance.winning[0]),
                "line": list(map(str, chance.winning)),
                "played": chance.played and str(chance.played),
                "proved_lost": chance.then_lost,
            },
        }

    def lines(self, *, with_table: bool = True) -> list[str]:
        opening = self.review.opening
        solver = {
            "won": f"The solver, which sees every card, wins in {len(opening.moves)}.",
            "unwinnable": "The solver has proved that this deal cannot be won.",
            "unknown": "The solver found no win from the opening in the time allowed.",
        }[opening.verdict]
        played = f"{'Won in' if self.won else 'Not won after'} {counted(len(self.record.moves), 'move')}."
        return [f"{played} {solver}", *self._time_lines(), *self._chance_lines(with_table)]

    def _time_lines(self) -> list[str]:
        if not self.timing:
            return []
        moves, spent = self.record.moves, self.timing
        lines = ["", "Longest pauses:"]
        lines += [f"  {ms / 1000:5.1f} s before move {number}, {moves[number - 1]}" for number, ms in spent.longest]
        if spent.milestones:
            lines.append(f"Cards home: {', '.join(f'{cards} at {clock(ms)}' for cards, ms in spent.milestones)}.")
        if spent.undone_ms:
            lines.append(f"Moves that were taken back cost {clock(spent.undone_ms)}.")
        return lines

    def _chance_lines(self, with_table: bool) -> list[str]:
        if not (chance := self.review.last_chance):
            return []
        where = f"after move {chance.after}" if chance.after else "the opening"
        if chance.played is None:
            verdict = f"The game could still be won when it ended: play {chance.winning[0]}."
        else:
            then = (
                "which is proved to lose" if chance.then_lost else "and no win was found after it, though one may exist"
            )
            verdict = (
                f"The last position with a known win is {where}: play {chance.winning[0]}. "
                f"The move made was {chance.played}, {then}."
            )
        return ["", verdict, *([draw(chance.table.seen())] if with_table else [])]
