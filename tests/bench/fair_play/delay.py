"""What judging adds to a result when 50 runs end at once: python -m tests.bench.fair_play.delay [GAME…]

Every run is a simulated honest win on a deal of its own, for those take longer to clear than the solver's take to hold.
"""

import asyncio
import itertools
import random
import sys
import time

from kabal_engine import GAMES, Position
from tests.bench.figures import percentile
from tests.bench.load import fresh_server
from tests.bench.racer import Racer

from .cheats import solved
from .winning_lines import find_line

AT_ONCE, ROUNDS = 50, 2
ENDGAME_SECONDS = 10
"""Stands for the time that a person takes from the last new card to the win."""


def wins(game):
    for deal in itertools.count(1):
        start = Position.start(game, deal)
        if (line := find_line(start, random.Random(deal), care=0.8)) and solved(start):
            yield deal, [str(move) for move in line]


async def all_but_the_last_move(port, name, game, deal, line):
    player, rival = Racer(f"{name}a"), Racer(f"{name}b")
    await asyncio.gather(player.connect(port), rival.connect(port))
    room = await player.ask("room", type="create_room", game=game.id, deal=deal)
    await rival.ask("room", type="join_room", code=room["code"])
    await asyncio.gather(player.ask("run", type="ready"), rival.ask("run", type="ready"))
    player.line = line
    await asyncio.sleep(0.2)
    await player.play(len(line) - 1)
    return player


async def result_after(player):
    began, finished = time.perf_counter(), player.expect("finished")
    player.move()
    assert (await finished)["status"] == "ok"
    return time.perf_counter() - began


async def delays(game, lines, hold_ms):
    seconds = []
    with fresh_server(KABAL_HOLD_MS_PER_DECISION=str(hold_ms), KABAL_POOL_SIZE="6") as server:
        for first in range(0, len(lines), AT_ONCE):
            batch = enumerate(lines[first : first + AT_ONCE], first)
            players = await asyncio.gather(*(all_but_the_last_move(server.port, f"p{n}", game, *it) for n, it in batch))
            await asyncio.sleep(ENDGAME_SECONDS)
            seconds += await asyncio.gather(*map(result_after, players))
    return seconds


async def main():
    for game in map(GAMES.get, sys.argv[1:] or ("eight-off", "easthaven")):
        lines = list(itertools.islice(wins(game), AT_ONCE * ROUNDS))
        # At 1 ms a decision the moves need no pauses, and every search is still made.
        off, on = [percentile(await delays(game, lines, hold_ms), 99) for hold_ms in (0, 1)]
        print(
            f"{game.id}: p99 {off:.2f} s unjudged and {on:.2f} s judged, so judging adds {on - off:.2f} s", flush=True
        )


if __name__ == "__main__":
    asyncio.run(main())
