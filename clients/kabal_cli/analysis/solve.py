"""Solves numbered deals one after another, and prints each verdict as it is found."""

import sys
import time
from collections.abc import Iterable

from kabal_engine import Game, Position, solver
from kabal_engine.advice import play_fair

from ..text.language import t, tn
from ..text.output import emit, say
from ..text.progress_bar import progress_bar
from ..text.words import in_words


def solve_deals(
    game: Game, numbers: Iterable[int], total: int, seconds: float, positions: int | None, *, fair: bool, as_json: bool
) -> None:
    budget = solver.Budget(positions or solver.Budget().positions, seconds, time.monotonic)
    with progress_bar(t("Solving"), shown=not sys.stdout.isatty()) as report:
        for done, number in enumerate(numbers):
            report(done, total)
            start = Position.start(game, number)
            if fair:
                end, moves = play_fair(start, budget)
                verdict = "won" if end.table.won else "lost"
            else:
                solution = solver.solve(game, start.table, budget)
                verdict, moves = solution.verdict, list(solution.moves)
            if as_json:
                emit({"deal": number, "verdict": verdict, "moves": list(map(str, moves))})
            else:
                line = (
                    ", " + tn("{count} move", "{count} moves", len(moves)) + f": {' '.join(map(str, moves))}"
                    if moves
                    else ""
                )
                say(t("Deal {number}: {verdict}", number=number, verdict=in_words(verdict)) + line)
