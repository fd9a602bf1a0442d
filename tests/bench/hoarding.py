"""Fresh accounts take all they can of a server with default settings: python -m tests.bench.hoarding [SCENARIO…]

A newcomer from another address then asks for each thing. `accounts` is for each of the hoarders' `addresses`.
"""

import asyncio
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from websockets import ConnectionClosed

from tests.bench.baseline import BASELINE, unpack
from tests.bench.figures import run_scenarios
from tests.bench.load import cpu_seconds
from tests.support.processes import Shell
from tests.support.wire import PATIENCE, Wire

GAME = {"game": "eight-off"}
YEAR_MS = 360 * 86_400_000


@contextmanager
def default_server(commit):
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        if commit:
            shell.env["PYTHONPATH"] = unpack(commit, Path(folder, "source"))
        yield shell.serve(stderr=subprocess.DEVNULL)


async def player(server, address, name):
    wire = await Wire.open(f"http://127.0.0.1:{server.port}", local_addr=(f"127.0.0.{address}", 0))
    return await wire.hello(name=name)


async def newcomer_gets(server):
    ada, bob = [await player(server, 200, name) for name in ("ada", "bob")]
    got = {}

    async def timed(what, asking):
        began = time.perf_counter()
        try:
            answer = await asking
            got[what] = answer["key"] if answer["type"] == "error" else f"{time.perf_counter() - began:.2f} s"
            return answer
        except AssertionError:
            got[what] = f"nothing in {PATIENCE} s"
            return {}

    async def round_of(made):
        for wire in (ada, bob):
            await wire.ask("join_tournament", code=made["join_code"])
        await ada.ask("direct", code=made["code"], action="start_round")
        return await ada.get("countdown", tournament=made["code"])

    await timed("club", ada.ask("create_club", name="Ours"))
    room = await timed("room", ada.ask("create_room", **GAME))
    await bob.ask("join_room", code=room["code"])
    await timed("match", ada.ask("offer_match", best_of=3))
    await timed("deal", bob.ask("practice", **GAME))
    if (await timed("bot", bob.ask("race_bot", **GAME))).get("type") == "room":
        await timed("its race", bob.get("countdown"))
        await bob.ask("leave")
    if "join_code" in (made := await timed("tournament", ada.ask("create_tournament", name="Ours", **GAME))):
        await timed("its round", round_of(made))
    return ", ".join(f"{what} {how}" for what, how in got.items())


async def compare(name, hoard, accounts, addresses, baseline, *, until_done):
    for commit in (None, BASELINE)[: 1 + baseline]:
        with default_server(commit) as server:
            hoarders = [await player(server, 2 + n % addresses, f"h{n}x") for n in range(accounts * addresses)]
            taking = asyncio.gather(*map(hoard, hoarders[::2], hoarders[1::2]))
            await (taking if until_done else asyncio.sleep(15))
            await asyncio.sleep(2)
            before = cpu_seconds(server.pid)
            await asyncio.sleep(3)
            load = (cpu_seconds(server.pid) - before) / 3
            print(f"{name}, {commit or 'today'}: {load:.0%} of a core; {await newcomer_gets(server)}", flush=True)
            taking.cancel()
            with suppress(asyncio.CancelledError, ConnectionClosed):
                await taking


async def idle_things(accounts=26, addresses=1, baseline=1):
    async def hoard(*pair):
        for wire in pair:
            starts = round(time.time() * 1000) + YEAR_MS
            for _ in range(20):
                await wire.ask("create_tournament", name="Mine", starts=starts, listed=True, **GAME)
                await wire.ask("create_room", **GAME)
            for _ in range(3):
                await wire.ask("create_club", name="Mine")

    await compare("idle things", hoard, accounts, addresses, baseline, until_done=True)


async def empty_arenas(accounts=26, addresses=1, baseline=1):
    async def hoard(*pair):
        for wire in pair * 20:
            if "code" in (made := await wire.ask("create_tournament", name="Mine", format="arena", **GAME)):
                await wire.ask("direct", code=made["code"], action="start_round")

    await compare("empty arenas", hoard, accounts, addresses, baseline, until_done=True)


async def bots(accounts=40, addresses=3, baseline=1):
    async def hoard(*pair):
        for wire in pair:
            await wire.ask("race_bot", level="easy", **GAME)

    await compare("bots", hoard, accounts, addresses, baseline, until_done=True)


async def deals(accounts=60, addresses=3, baseline=1):
    """Each pair has a series that wants a deal, and asks for practice without end."""

    async def hoard(one, other):
        made = await one.ask("create_tournament", name="Mine", rounds=50, timed=True, break_ms=0, **GAME)
        for wire in (one, other):
            await wire.ask("join_tournament", code=made["join_code"])
        await one.ask("direct", code=made["code"], action="start_round")
        while True:
            for wire in (one, other):
                await wire.send("practice", **GAME)
            with suppress(AssertionError):
                await one.get("countdown")
            for wire in (one, other):
                await wire.ask("leave_tournament", code=made["code"])
                await wire.ask("join_tournament", code=made["join_code"])

    await compare("deals", hoard, accounts, addresses, baseline, until_done=False)


if __name__ == "__main__":
    run_scenarios(idle_things, empty_arenas, bots, deals)
