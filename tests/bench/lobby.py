"""What a crowd on the front page costs the server: python -m tests.bench.lobby [PLAYERS]

The players sit idle, first without following the lobby and then following it. One of them moves from queue to queue
all the while, so that the lobby has changed in nearly every round.
"""

import asyncio
import sys
import time

from tests.bench.crowds import connected
from tests.bench.load import cpu_seconds, fresh_server

SECONDS = 20


async def load_with(server, restless, crowd):
    cpu, received, began = cpu_seconds(server.pid), sum(it.received for it in crowd), time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        for game in ("easthaven", "eight-off", "eight-off-easy"):
            await restless.ask("queued", type="queue", game=game)
            await asyncio.sleep(1)
    seconds = time.perf_counter() - began
    sent = (sum(it.received for it in crowd) - received) / seconds
    return f"{(cpu_seconds(server.pid) - cpu) / seconds:.1%} of a core, {sent / 1e3:,.0f} kB/s"


async def main(players):
    with fresh_server() as server:
        restless, *crowd = await connected(server, players)
        print(f"{players:,} players, not following: {await load_with(server, restless, crowd)}", flush=True)
        for first in range(0, len(crowd), 100):
            await asyncio.gather(*(it.ask("lobby", type="follow_lobby") for it in crowd[first : first + 100]))
        print(f"{players:,} players, following: {await load_with(server, restless, crowd)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000))
