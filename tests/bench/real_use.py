"""Server CPU at a person's pace and for whole duels, beside Colyseus: python -m tests.bench.real_use [SCENARIO…]

Each is run on today's server, on the baseline commit and on Colyseus in turn. It installs the peers with npm.
"""

import asyncio
import itertools
import re
import subprocess
from pathlib import Path
from statistics import median

from tests.bench.baseline import BASELINE
from tests.bench.figures import run_scenarios
from tests.bench.load import cpu_per_move, cpu_seconds, fresh_server, measured_duels
from tests.bench.racer import Racer, duellists, start_duel

PEERS = Path(__file__).with_name("peers")
TURNS = 3


def peer_figures(peer, scenario):
    """Its microseconds, and for `busy` its KiB a player."""
    if not (PEERS / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEERS, check=True)
    printed = subprocess.check_output(["node", "peers.js", peer, scenario], cwd=PEERS, text=True)
    return [int(figure) for figure in re.findall(r"(\d+) (?:us|KiB)", printed)]


async def compare(scenario, measure):
    today, baseline, peer = [], [], []
    for _ in range(TURNS):
        for costs in (today, baseline):
            with fresh_server(commit=BASELINE if costs is baseline else None) as server:
                costs.append(await measure(server))
        peer.append((await asyncio.to_thread(peer_figures, "colyseus", scenario))[0])
    for name, costs in (("today", today), (BASELINE, baseline), ("Colyseus", peer)):
        ratio = median(cost / other for cost, other in zip(costs, peer, strict=True))
        print(f"{scenario}, {name}: {min(costs):,.0f} to {max(costs):,.0f} µs, {ratio:.2f}× Colyseus")


async def cpu_per_paced_move(server, racers, seconds):
    players, loop = len(racers), asyncio.get_running_loop()
    before, began = cpu_seconds(server.pid), loop.time()

    async def play(number, racer):
        for second in range(seconds):
            await asyncio.sleep(began + second + number / players - loop.time())
            await racer.play(1)

    await asyncio.gather(*itertools.starmap(play, enumerate(racers)))
    return (cpu_seconds(server.pid) - before) / players / seconds * 1e6


async def whole_duel(server, tables=20, warm_up=5, counted=20, start=start_duel):
    """Two new players sign in, take a room, make 80 moves each, resign, get the result and go."""
    numbers = itertools.count()

    async def play(racer):
        result = racer.expect("result")
        await racer.play(80)
        racer.ask("finished", type="resign", run=racer.run)
        await result
        racer.transport.close()

    async def table(duels):
        for _ in range(duels):
            pair = [Racer(f"r{next(numbers)}x") for _ in range(2)]
            await asyncio.gather(*(racer.connect(server.port) for racer in pair))
            await start(*pair, next(numbers))
            await asyncio.gather(*map(play, pair))
            assert not any(racer.errors for racer in pair)

    await asyncio.gather(*(table(warm_up) for _ in range(tables)))
    before = cpu_seconds(server.pid)
    await asyncio.gather(*(table(counted) for _ in range(tables)))
    return (cpu_seconds(server.pid) - before) / tables / counted * 1e6


async def busy():
    """400 players who each await their answer and move again at once."""

    async def measure(server):
        racers = await duellists([server.port], 400)
        await cpu_per_move([server.pid], racers, 16)
        return await cpu_per_move([server.pid], racers, 60)

    await compare("busy", measure)


async def memory():
    """The players of `busy` again, beside both peers."""
    cost, kib = await measured_duels()
    for peer in ("colyseus", "boardgame"):
        their_cost, their_kib = await asyncio.to_thread(peer_figures, peer, "busy")
        print(f"memory, {peer}: {kib:.0f} KiB a player against {their_kib} ({kib / their_kib:.2f}×); ", end="")
        print(f"{cost:.0f} µs a move against {their_cost} ({cost / their_cost:.2f}×)")


async def paced(players=2000, seconds=10):
    async def measure(server):
        racers = await duellists([server.port], players)
        await cpu_per_move([server.pid], racers, 8)
        return await cpu_per_paced_move(server, racers, seconds)

    await compare("paced", measure)


async def duels():
    await compare("duels", whole_duel)


if __name__ == "__main__":
    run_scenarios(busy, paced, duels, memory)
