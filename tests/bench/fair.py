"""How often the bots win Easthaven with no undo and no sight of hidden cards: python -m tests.bench.fair"""

import time

from kabal_client.bot import SKILLS
from kabal_engine import GAMES, Position, play_back
from kabal_engine.advice import play_fair
from kabal_engine.solver import Budget

DEALS = range(1, 1001)


def main():
    print("| Level | Easthaven 1–1000 won | Mean CPU a game | Slowest |\n|---|---|---|---|")
    for level, skill in SKILLS.items():
        won, seconds = 0, []
        for number in DEALS:
            start, began = Position.start(GAMES["easthaven"], number, "off"), time.process_time()
            _, moves = play_fair(start, Budget(seconds=0.3, clock=time.process_time), skill.effort)
            seconds.append(time.process_time() - began)
            won += play_back(start, moves).last.table.won
        mean = sum(seconds) / len(seconds)
        print(f"| {level} | {won / len(DEALS):.1%} | {mean * 1000:.0f} ms | {max(seconds) * 1000:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
