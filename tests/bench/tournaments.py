"""Large tournaments on one process: python -m tests.bench.tournaments [SCENARIO…] [shrink=N]

Each but `arena` runs at two sizes, of which one is ten times the other. `series` and `arena` have real sockets. The
rest give the CPU time of the store's transactions, behind which moves wait.
"""

import asyncio
import gzip
import json
import random
import sqlite3
import tempfile
import time
import tracemalloc
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_engine import Refusal
from tests.bench.crowds import connected
from tests.bench.figures import percentile, run_scenarios
from tests.bench.load import cpu_seconds, fresh_server
from tests.bench.racer import Racer, winning_line
from tests.support.field import Field
from tests.support.wire import RELEASES
from tests.support.world import World, http_get

HELD = 0.02
"""The share of the made-up runs that is held."""


class Entrant(Racer):
    """Notes when its cards and the final table come, and counts all else that it is sent."""

    def __init__(self, name):
        super().__init__(name)
        self.messages = self.short_of_deals = 0
        self.table_out = asyncio.get_running_loop().create_future()

    def on_frame(self, opcode, payload):
        self.messages += not payload.startswith(b'{"type":"moved"')
        if payload.startswith(b'{"type":"tournament"') and "tournament" not in self.waiting:
            # Searched rather than parsed, or this process would be the slower of the two.
            self.short_of_deals += b'"waiting_for":"deal"' in payload
            if b'"state":"finished"' in payload and not self.table_out.done():
                self.table_out.set_result(time.perf_counter())
            return
        if payload.startswith(b'{"type":"run"'):
            self.dealt_at, self.clock_at_deal = time.perf_counter(), json.loads(payload)["elapsed_ms"]
        super().on_frame(opcode, payload)


async def entered(server, size, **choices):
    (organiser,) = await connected(server, 1, "organiser")
    created = await organiser.ask("tournament", type="create_tournament", name="Large", **choices)
    entrants = await connected(server, size, kind=Entrant)
    for first in range(0, size, 100):
        joining = entrants[first : first + 100]
        await asyncio.gather(
            *(it.ask("tournament", type="join_tournament", code=created["join_code"]) for it in joining)
        )
    return entrants, lambda: organiser.ask("tournament", type="direct", code=created["code"], action="start_round")


async def series(shrink=1):
    """Two moves a second each, to a win. They begin at different moments within ten seconds, and so finish likewise."""

    async def play(entrant, delay):
        await entrant.expect("run")
        await asyncio.sleep(delay)
        finished = entrant.expect("finished")
        entrant.line = winning_line(1)
        for _ in entrant.line:
            await asyncio.sleep(0.5)
            await entrant.play(1)
        await finished
        return time.perf_counter()

    for size in (100 // shrink, 1000 // shrink):
        with fresh_server() as server:
            entrants, start = await entered(server, size, game="eight-off", deals=[1])
            chance, cpu = random.Random(1), cpu_seconds(server.pid)
            playing = asyncio.gather(*(play(entrant, chance.uniform(0, 10)) for entrant in entrants))
            await start()
            last_finish = max(await playing)
            table_out = max(await asyncio.gather(*(entrant.table_out for entrant in entrants)))
            dealt, times = [it.dealt_at for it in entrants], [ms * 1000 for it in entrants for ms in it.latencies]
            assert not any(entrant.errors for entrant in entrants)
            print(
                f"series of {size}: cards within {(max(dealt) - min(dealt)) * 1000:.0f} ms, "
                f"at most {max(it.clock_at_deal for it in entrants)} ms on a clock as they were sent; "
                f"moves p99 {percentile(times, 99):.0f} ms; "
                f"table {(table_out - last_finish) * 1000:.0f} ms after the end; "
                f"{sum(it.messages for it in entrants) / size:.0f} messages and "
                f"{sum(it.received for it in entrants) / size / 1000:.0f} KB a player; "
                f"{(cpu_seconds(server.pid) - cpu) / size * 1000:.0f} ms of CPU a player"
            )


async def arena(shrink=1, lobby_seconds=20, seconds=120):
    """Each player gives up after 20 to 60 seconds, which is sooner than people finish."""

    async def play(entrant, chance):
        waits, dealt = [], entrant.expect("run")
        while True:
            free_at = time.perf_counter()
            await asyncio.wait([dealt, entrant.table_out], return_when=asyncio.FIRST_COMPLETED)
            if not dealt.done():
                return waits
            waits.append(time.perf_counter() - free_at)
            await asyncio.sleep(chance.uniform(20, 60))
            dealt = entrant.expect("run")
            entrant.ask("finished", type="resign", run=entrant.run)

    size = 500 // shrink
    for game in ("eight-off", "easthaven"):
        with fresh_server(KABAL_POOL_SIZE="100", KABAL_POOL_RESERVE="5") as server:
            entrants, start = await entered(server, size, game=game, format="arena", duration_ms=seconds * 1000)
            await asyncio.sleep(lobby_seconds)
            playing = asyncio.gather(*(play(entrant, random.Random(entrant.name)) for entrant in entrants))
            await start()
            waits = [wait for waits in await playing for wait in waits]
            print(
                f"arena of {size} in {game}: {len(waits) // 2} duels; "
                f"told {sum(it.short_of_deals for it in entrants)} times to wait for a deal; "
                f"paired in {percentile(waits, 50):.1f} s at the median and {max(waits):.1f} s at most"
            )


@asynccontextmanager
async def fresh_world(prepare=lambda folder: None):
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder))
        world = World(Path(folder), no_rate_limits=True)
        await world.start()
        try:
            yield world
        finally:
            await world.close()


def total(costs):
    return sum(it.cpu_ms for it in costs)


def longest(costs):
    return max(it.cpu_ms for it in costs)


async def cost_of(field, *steps):
    field.costs.clear()
    for step in steps:
        with suppress(Refusal):
            await step
    return f"{total(field.costs):.1f} ms"


def leave_and_join(field):
    return [
        field.write(it, field.players[0], field.code) for it in (field.parts.entries.leave, field.parts.entries.join)
    ]


async def arena_results(shrink=1, players=100):
    """They are short of deals, so each wave of duels shares a few, and closes together."""
    chance = random.Random(1)
    async with fresh_world() as world:
        field, duels = await Field.create(world, players, format="arena", duration_ms=43_200_000), 0
        await field.direct("start_round")
        for goal in (50, 500 // shrink, 5000 // shrink):
            while duels < goal:
                field.costs.clear()
                wave = len((await field.play(chance, held=HELD))[1]) // 2
                await field.advance(0)
                duels, costs = duels + wave, list(field.costs)
            strike = await cost_of(field, field.direct("strike", run=(await field.runs("TRUE"))[0]))
            print(
                f"arena after {duels} duels: {total(costs) / wave:.2f} ms a duel, longest {longest(costs):.0f} ms; "
                f"a strike {strike}; a view {await cost_of(field, field.view())}"
            )
        field.costs.clear()
        await field.direct("finish")
        await field.play(chance)
        await field.advance(0)
        await field.advance(300)
        print(f"its end, with runs still held: longest {longest(field.costs):.0f} ms")
        assert (await field.view()).state == "finished"


async def knockout(shrink=1):
    for size in (52 // shrink, 512 // shrink):
        async with fresh_world() as world:
            chance, field = random.Random(1), await Field.create(world, size, format="knockout")
            field.costs.clear()
            await field.direct("start_round")
            while not (await world.query("SELECT finished_wall FROM tournaments"))[0]["finished_wall"]:
                await field.play(chance, held=HELD)
                field.elapsed += 300_000
            costs, duels = list(field.costs), len(await field.runs("TRUE")) // 2
            print(
                f"knockout of {size}: {total(costs) / duels:.2f} ms a duel, longest {longest(costs):.0f} ms; "
                f"a view {await cost_of(field, field.view())}"
            )


async def large_rounds(shrink=1, rounds=3):
    for size in (200 // shrink, 2000 // shrink):
        async with fresh_world() as world:
            chance = random.Random(1)
            field = await Field.create(world, size, format="series", rounds=rounds + 1)
            for number in range(1, rounds + 1):
                start = await cost_of(field, field.direct("start_round"))
                _, ends = await field.play(chance, held=HELD)
                if number in (1, rounds):
                    print(
                        f"round {number} of {size}: its start {start}, a result {total(ends[:-1]) / size:.2f} ms, "
                        f"its close {ends[-1].cpu_ms:.0f} ms; a view {await cost_of(field, field.view())}; "
                        f"leaving and joining {await cost_of(field, *leave_and_join(field))}"
                    )
            strike = await cost_of(field, field.direct("strike", run=(await field.runs("TRUE"))[0]))
            await field.direct("start_round")
            stopping = await cost_of(field, field.direct("abort_round"), field.advance())
            print(f"a strike {strike}; stopping a round {stopping}, longest {longest(field.costs):.0f} ms")


async def long_log(shrink=1):
    for notices in (490 // shrink, 4900 // shrink):
        async with fresh_world() as world:
            field = await Field.create(world, 4, format="series")
            await field.direct("start_round")
            await field.play(random.Random(1))
            for _ in range(notices):
                await field.direct("notice", text="Tea is served.")
            restore = field.direct("restore", run=(await field.runs("TRUE"))[0])
            print(
                f"series with {notices} notices: a refused restore {await cost_of(field, restore)}; "
                f"leaving and joining {await cost_of(field, *leave_and_join(field))}; "
                f"a view {await cost_of(field, field.view())}"
            )


async def old_log(shrink=1):
    """Release 1.1 let an arena be finished again and again. Six strangers ask at once for each thing."""

    def store(folder):
        (folder / "kabal.sqlite3").write_bytes(gzip.decompress((RELEASES[1] / "site.sqlite3.gz").read_bytes()))
        with closing(sqlite3.connect(folder / "kabal.sqlite3")) as db, db:
            latest = "SELECT tournament, max(number), entry FROM tournament_log WHERE action = 'start_round'"
            code, _, text = db.execute(latest).fetchone()
            (last,) = db.execute("SELECT max(number) FROM tournament_log WHERE tournament = ?", [code]).fetchone()
            entry = {**json.loads(text), "action": "finish"}
            rows = ((code, it, json.dumps({**entry, "number": it})) for it in range(last + 1, entries + 1))
            db.executemany("INSERT INTO tournament_log VALUES (?, ?, 'finish', NULL, ?)", rows)

    async def watch_loop(stalls):
        while True:
            before = time.thread_time()
            await asyncio.sleep(0)
            stalls.append(time.thread_time() - before)

    for entries in (12_000 // shrink, 120_000 // shrink):
        began = time.process_time()
        async with fresh_world(store) as world:
            opened, stalls = time.process_time() - began, [0]
            (row,) = await world.query("SELECT tournament AS code FROM tournament_log ORDER BY number DESC LIMIT 1")
            routes = ("tournament", "tournament.csv", "tournament.xlsx", "tournament_log", "tournament_runs")
            paths = [f"/t/{row['code']}", *(f"/api/{it}?code={row['code']}" for it in routes)]

            async def ask_all(paths=paths, url=world.url):
                for path in paths:
                    assert {it[0] for it in await asyncio.gather(*(http_get(url, path) for _ in range(6)))} == {200}

            await ask_all()  # The first export imports its library.
            watching = asyncio.create_task(watch_loop(stalls))
            await ask_all()
            watching.cancel()
            tracemalloc.start()
            await ask_all()
            peak = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
            print(
                f"1.1's log of {entries}: made and opened in {opened:.1f} s; "
                f"at most {peak:.1f} MiB allocated, and {max(stalls) * 1000:.0f} ms in a turn of the loop"
            )


async def audit(shrink=1, rounds=49):
    """The runs have no moves. The CPU time is the server's and the auditor's together."""

    class Counting(Api):
        requests = 0

        async def _fetch(self, url):
            self.requests += 1
            return await super()._fetch(url)

    for size in (20 // shrink, 200 // shrink):
        async with fresh_world() as world:
            field = await Field.create(world, size, format="series", rounds=rounds)
            for _ in range(rounds):
                await field.direct("start_round")
                for run in await field.runs():
                    await field.end(run, 0)
            api, began = Counting(world.url), time.process_time()
            done = await audit_tournament(api, field.code)
            assert not done.faults, done.faults
            print(f"audit of {done.runs} runs: {api.requests} requests, {time.process_time() - began:.1f} s of CPU")


if __name__ == "__main__":
    run_scenarios(arena_results, knockout, large_rounds, long_log, old_log, audit, series, arena)
