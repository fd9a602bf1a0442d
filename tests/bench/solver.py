"""The solver on numbered deals, at one second of CPU time each: `python -m tests.bench.solver [GAME...]`."""

import sys
import time
from collections import Counter
from statistics import median

from kabal_engine import GAMES, Position, play_back
from kabal_engine.solver import Budget, solve

BUDGET = Budget(seconds=1, clock=time.process_time)
# The last deal, then a plain best-first search's wins, median milliseconds and median moves.
ROWS = {
    "eight-off": (1000, 995, 10, 95),
    "eight-off-easy": (1000, None, None, None),
    "easthaven": (200, 155, 60, 110),
}


def measure(game, deals):
    verdicts, milliseconds, lengths = Counter(), [], []
    for deal in deals:
        start = Position.start(game, deal)
        began = time.process_time()
        solution = solve(game, start.table, BUDGET)
        milliseconds.append((time.process_time() - began) * 1000)
        verdicts[solution.verdict] += 1
        if solution.verdict == "won":
            playback = play_back(start, solution.moves)
            assert playback.refusal is None and playback.last.table.won, f"{game.id} {deal} does not replay"
            lengths.append(len(solution.moves))
    return verdicts, milliseconds, lengths


def beside(figure, to_beat):
    return f"{figure:g}" if to_beat is None else f"{figure:g} ({to_beat})"


def main(game_ids):
    print(
        "| Deals | Won (to beat) | Unwinnable | Unknown | Median ms (to beat) | Longest ms | Median moves (to beat) |"
    )
    print("|---|---|---|---|---|---|---|")
    for game_id in game_ids:
        last, wins, time_to_beat, moves = ROWS[game_id]
        verdicts, milliseconds, lengths = measure(GAMES[game_id], range(1, last + 1))
        print(
            f"| {game_id} 1–{last} | {beside(verdicts['won'], wins)} | {verdicts['unwinnable']} "
            f"| {verdicts['unknown']} | {beside(round(median(milliseconds), 1), time_to_beat)} "
            f"| {max(milliseconds):.0f} | {beside(median(lengths), moves)} |",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ROWS)
