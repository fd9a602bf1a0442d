"""How often the bots win Easthaven with no undo and no sight of hidden cards: python -m tests.bench.fair [LEVEL...]"""

import sys
import time

from kabal_cli.analysis.compare.significance import wilson_interval
from kabal_client.bot import BUDGET, SKILLS
from kabal_engine import GAMES, Position, play_back
from kabal_engine.advice import play_fair

# Kept for this figure. Train and choose on other deals.
DEALS = range(1_000_001, 1_002_001)


def main(levels):
    print("| Level | Won | 95% interval | Mean CPU a game | Slowest game |\n|---|---|---|---|---|")
    for level in levels:
        won, seconds = 0, []
        for number in DEALS:
            start, began = Position.start(GAMES["easthaven"], number, "off"), time.process_time()
            _, moves = play_fair(start, BUDGET, SKILLS[level].effort)
            seconds.append(time.process_time() - began)
            won += play_back(start, moves).last.table.won
            print(f"{len(seconds)} played, {won} won", end="\r", file=sys.stderr)
        low, high = wilson_interval(won, len(DEALS))
        print(
            f"| `{level}` | {won:,} ({won / len(DEALS):.2%}) | {low:.1%} to {high:.1%} "
            f"| {sum(seconds) / len(seconds) * 1000:.0f} ms | {max(seconds):.2f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or SKILLS)
