"""How many scripted cheats and simulated honest players are held: python -m tests.bench.fair_play.holds [tune]

`tune` plays a tenth as many runs, on other deals. Choose thresholds on those, and never on the full run's.
"""

import gc
import itertools
import random
import sys
import time

from kabal_engine import GAMES, Position
from kabal_server.fairplay.cases import USUAL_MS_PER_DECISION
from kabal_server.fairplay.detector.case import Case
from kabal_server.fairplay.detector.examination import examine
from kabal_server.fairplay.report import interval

from .cheats import CHEAP_CHEATS, CLEVERER_CHEATS, solved
from .play import as_received
from .stand_ins import STAND_INS

GROUPS = {
    "cheap cheats": (CHEAP_CHEATS, 90),
    "simulated stand-ins": (STAND_INS, 510),
    "cleverer cheats": (CLEVERER_CHEATS, 30),
}
"""Each with the runs that every script in it plays, a third in each game."""


def cases(script, game, purpose):
    """Wins on deals that the server could have certified. Every script has deals of its own."""
    for number in itertools.count():
        chance = random.Random(f"{purpose} {script.__name__} {game.id} {number}")
        seed = chance.randbytes(32).hex()
        start = Position.start(game, seed)
        if (play := script(start, chance)) and (certified := solved(start)):
            times, bursts = as_received(play, chance)
            moves = [str(move) for move in play.moves]
            yield Case(game.id, seed, moves, times, USUAL_MS_PER_DECISION, " ".join(map(str, certified)), bursts)


def measure(script, runs, purpose):
    held, by_game = 0, []
    for game in GAMES.values():
        seconds, count = 0, 0
        for case in itertools.islice(cases(script, game, purpose), runs // len(GAMES)):
            began = time.process_time()
            count += any(found.strength == "strong" for found in examine(case, thorough=False))
            seconds += time.process_time() - began
        held += count
        by_game.append(f"{game.id} {count} ({1000 * seconds / (runs // len(GAMES)):.0f} ms)")
    print(f"  {script.__name__.replace('_', ' ')}: {held} of {runs}; {', '.join(by_game)}", flush=True)
    return held


if __name__ == "__main__":
    tuning = sys.argv[1:] == ["tune"]
    gc.freeze()
    gc.set_threshold(100_000)
    for name, (scripts, runs) in GROUPS.items():
        each = runs // 10 if tuning else runs
        held, total = sum(measure(it, each, "tune" if tuning else "test") for it in scripts), each * len(scripts)
        low, high = interval(held, total)
        print(f"{name}: {held} of {total} held, {held / total:.2%} (95% interval {low:.2%} to {high:.2%})", flush=True)
