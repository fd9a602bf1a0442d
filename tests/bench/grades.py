"""How often weak bots win the deals of each grade: `python -m tests.bench.grades [GAME...]`.

The bots share nothing with the measure but the rules of the game.
"""

import random
import sys
import time
from collections import defaultdict
from functools import partial
from hashlib import sha256

from kabal_cli.analysis.compare.significance import wilson_interval
from kabal_client.bot import SKILLS
from kabal_engine import GAMES, Position
from kabal_engine.blind import plan
from kabal_engine.grade import GRADES
from kabal_engine.grading import grade_of
from kabal_engine.solver import Budget, solve
from tests.bench.fair_play.winning_lines import find_line

DEALS = 450
"""Drawn for each game. None of them took part in choosing the measure, for which numbered deals were used."""
CERTIFYING = Budget(positions=20_000)
"""About what the server's 0.3 s allows, but the same on every machine."""


def house_bot(level, start):
    """It sees no hidden card and takes no move back."""
    position = start
    while moves := plan(start.game, position.table, SKILLS[level].effort):
        for move in moves:
            position = position.after(move)
    return position.table.won


def searcher(positions, start):
    """It tries so many positions, by rules of thumb of its own, and then gives up."""
    return bool(find_line(start, random.Random(repr((positions, start.table))), 0.7, positions))


def bots_for(game):
    """With every card in sight the house bots follow the solver, and nearly always win."""
    if game.face_down:
        return {f"House bot `{level}`": partial(house_bot, level) for level in ("easy", "medium")}
    return {f"Search of {positions}": partial(searcher, positions) for positions in (50, 150)}


def measure(game):
    bots, results, seconds = bots_for(game), defaultdict(list), 0
    for number in range(DEALS):
        seed = sha256(f"grades {number}".encode()).hexdigest()
        start = Position.start(game, seed)
        if solve(game, start.table, CERTIFYING).verdict == "won":
            began = time.process_time()
            grade = grade_of(game, seed)
            seconds += time.process_time() - began
            results[grade].append({name: bot(start) for name, bot in bots.items()})
    counts = [len(results[grade]) for grade in GRADES]
    print(f"| {game.title} | Deals | {' | '.join(map(str, counts))} |")
    for name in bots:
        print(f"| | {name} | {' | '.join(rate([it[name] for it in results[grade]]) for grade in GRADES)} |")
    print(f"| | CPU to grade a deal | {1000 * seconds / sum(counts):.0f} ms | | |", flush=True)


def rate(wins):
    low, high = wilson_interval(sum(wins), len(wins))
    return f"{sum(wins) / len(wins):.0%} ({100 * low:.0f}–{100 * high:.0f})"


if __name__ == "__main__":
    print("| Game | | Easy | Medium | Hard |\n|---|---|---|---|---|")
    for game_id in sys.argv[1:] or GAMES:
        measure(GAMES[game_id])
