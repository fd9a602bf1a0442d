"""A review of a replay or a game record, as fields and in words."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from kabal_engine import Playback, Record
from kabal_engine.review import Review, Timing, review, timing
from kabal_engine.solver import Budget, solve

from ..text.formatting import clock
from ..text.language import decimal, t, tn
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
            "won": t("The solver, which sees every card, wins in {moves}.", moves=len(opening.moves)),
            "unwinnable": t("The solver has proved that this deal cannot be won."),
            "unknown": t("The solver found no win from the opening in the time allowed."),
        }[opening.verdict]
        count = len(self.record.moves)
        played = (
            tn("Won in {count} move.", "Won in {count} moves.", count)
            if self.won
            else tn("Not won after {count} move.", "Not won after {count} moves.", count)
        )
        return [f"{played} {solver}", *self._time_lines(), *self._chance_lines(with_table)]

    def _time_lines(self) -> list[str]:
        if not self.timing:
            return []
        moves, spent = self.record.moves, self.timing
        lines = ["", t("Longest pauses:")]
        for number, ms in spent.longest:
            seconds, move = decimal(ms / 1000, 1).rjust(5), moves[number - 1]
            lines.append(
                "  " + t("{seconds} s before move {number}, {move}", seconds=seconds, number=number, move=move)
            )
        if spent.milestones:
            milestones = ", ".join(
                t("{cards} at {time}", cards=cards, time=clock(ms)) for cards, ms in spent.milestones
            )
            lines.append(t("Cards home: {milestones}.", milestones=milestones))
        if spent.undone_ms:
            lines.append(t("Moves that were taken back cost {time}.", time=clock(spent.undone_ms)))
        return lines

    def _chance_lines(self, with_table: bool) -> list[str]:
        if not (chance := self.review.last_chance):
            return []
        move, number = chance.winning[0], chance.after
        if chance.played is None:
            verdict = t("The game could still be won when it ended: play {move}.", move=move)
        else:
            where = (
                t("The last position with a known win is after move {number}: play {move}.", number=number, move=move)
                if number
                else t("The last position with a known win is the opening: play {move}.", move=move)
            )
            then = (
                t("The move made was {played}, which is proved to lose.", played=chance.played)
                if chance.then_lost
                else t(
                    "The move made was {played}, and no win was found after it, though one may exist.",
                    played=chance.played,
                )
            )
            verdict = f"{where} {then}"
        return ["", verdict, *([draw(chance.table.seen())] if with_table else [])]
