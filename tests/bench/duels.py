"""The server's CPU for a duel beyond its moves, and for a reconnection, beside the baseline commit's.

python -m tests.bench.duels [SCENARIO…]. KABAL_DUELS sets how many each of 20 tables plays. The judges' processes are
not counted.
"""

import asyncio
import os
import sys

from kabal_engine import commitment
from tests.bench.baseline import BASELINE
from tests.bench.figures import run_scenarios
from tests.bench.load import cpu_per_move, cpu_seconds, fresh_server
from tests.bench.racer import Racer, duellists, start_duel
from tests.bench.real_use import whole_duel
from tests.support import wins

DUELS = int(os.environ.get("KABAL_DUELS", "20"))
LINES = {commitment(it.game, it.deal): [*wins.line(it)[:-1], "restart"] for it in wins.secret("eight-off")}
WITH_KNOWN_DEALS = """
from functools import partial
from kabal_cli.host import server
from kabal_cli.main import main
from tests.support.wins import KnownDealer
server.serve = partial(server.serve, dealer=KnownDealer())
main()"""


async def start_secret_duel(one, other, _):
    room = await one.ask("room", type="create_room", game="eight-off")
    await other.ask("room", type="join_room", code=room["code"])
    run, _ = await asyncio.gather(one.ask("run", type="ready"), other.ask("run", type="ready"))
    one.line = other.line = LINES[run["commitment"]]


async def beside_baseline(title, measure):
    costs = []
    for commit in (None, BASELINE):
        program = [sys.executable, "-c", f"import sys; sys.path.append({os.getcwd()!r}){WITH_KNOWN_DEALS}"]
        with fresh_server(commit=commit, program=program) as server:
            costs.append(await measure(server))
    print(f"{title}: {costs[0]:,.0f} µs, against {costs[1]:,.0f} at {BASELINE} ({costs[0] / costs[1]:.2f}×)")


async def beyond_moves(server, start):
    racers = [Racer(f"m{number}x") for number in range(40)]
    await asyncio.gather(*(racer.connect(server.port) for racer in racers))
    await asyncio.gather(*map(start_duel, racers[::2], racers[1::2], range(20)))
    moves = 160 * await cpu_per_move([server.pid], racers, 40 * DUELS)
    return await whole_duel(server, warm_up=2, counted=DUELS, start=start) - moves


async def numbered():
    await beside_baseline("a duel on a numbered deal", lambda server: beyond_moves(server, start_duel))


async def secret():
    """Each run is judged in a child process."""
    await beside_baseline("a duel on a secret deal", lambda server: beyond_moves(server, start_secret_duel))


async def reconnections():
    async def measure(server):
        racers = await duellists([server.port], 100 * DUELS)
        await cpu_per_move([server.pid], racers, 10)
        before = cpu_seconds(server.pid)
        for racer in racers:
            racer.transport.abort()
        await asyncio.gather(*(racer.connect(server.port) for racer in racers))
        return (cpu_seconds(server.pid) - before) / len(racers) * 1e6

    await beside_baseline("a drop and a reconnection in mid-race", measure)


if __name__ == "__main__":
    run_scenarios(numbered, secret, reconnections)
