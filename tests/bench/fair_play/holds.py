"""How many cheats and stand-ins are held: python -m tests.bench.fair_play.holds [cheap] [simulated] [cleverer] [tune]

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

MEASURED_DEALS = "held out"
"""Seeds the full run. Change it whenever those deals have had a part in a change to the detector."""
GROUPS = {
    "cheap": (CHEAP_CHEATS, 90),
    "simulated": (STAND_INS, 510),
    "cleverer": (CLEVERER_CHEATS, 30),
}
"""Each with the runs that every script in it plays, a third in each game."""


def cases(script, game, purpose, first=0):
    """Wins on deals that the server could have certified. Every script has deals of its own."""
    for number in itertools.count(first):
        chance = random.Random(f"{purpose} {script.__name__} {game.id} {number}")
        seed = chance.randbytes(32).hex()
        start = Position.start(game, seed)
        if (play := script(start, chance)) and (certified := solved(start)):
            times, bursts = as_received(play, chance)
            moves = [str(move) for move in play.moves]
            yield Case(game.id, seed, moves, times, USUAL_MS_PER_DECISION, " ".join(map(str, certified)), bursts)


def measure(script, game, runs, purpose):
    """How many were held, and the mean milliseconds of CPU that judging took."""
    held = seconds = 0
    for case in itertools.islice(cases(script, GAMES[game], purpose), runs):
        began = time.process_time()
        held += any(found.strength == "strong" for found in examine(case, thorough=False))
        seconds += time.process_time() - began
    return held, 1000 * seconds / runs


def report(name, scripts, runs, purpose):
    held = 0
    for script in scripts:
        results = {game: measure(script, game, runs // len(GAMES), purpose) for game in GAMES}
        held += (count := sum(count for count, _ in results.values()))
        details = ", ".join(f"{game} {count} ({ms:.0f} ms)" for game, (count, ms) in results.items())
        print(f"  {script.__name__.replace('_', ' ')}: {count} of {runs}; {details}", flush=True)
    total = runs * len(scripts)
    low, high = interval(held, total)
    print(f"{name}: {held} of {total} held, {held / total:.2%} (95% interval {low:.2%} to {high:.2%})", flush=True)


if __name__ == "__main__":
    gc.freeze()
    gc.set_threshold(100_000)
    purpose, share = ("tune", 10) if "tune" in sys.argv else (MEASURED_DEALS, 1)
    for name in [it for it in GROUPS if it in sys.argv] or GROUPS:
        report(name, GROUPS[name][0], GROUPS[name][1] // share, purpose)
