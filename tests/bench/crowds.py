"""What crowds cost, at two sizes, today and at the baseline commit: python -m tests.bench.crowds [SCENARIO…]

Where a figure names a bystander, it is the longest that another player waited for a query meanwhile.
"""

import asyncio
import sqlite3
import time
from contextlib import asynccontextmanager, closing

from tests.bench.baseline import BASELINE
from tests.bench.figures import percentile, run_scenarios
from tests.bench.load import cpu_seconds, fresh_server, memory_kib
from tests.bench.racer import Racer


async def connected(server, count, prefix="r", kind=Racer):
    racers = [kind(f"{prefix}{number}x") for number in range(count)]
    for first in range(0, count, 100):
        await asyncio.gather(*(racer.connect(server.port) for racer in racers[first : first + 100]))
    return racers


@asynccontextmanager
async def bystander(server):
    """Gives a list that fills with how long each of their requests took, in milliseconds."""
    (racer,), waits, going = await connected(server, 1, "bystander"), [], True

    async def ask_on():
        while going:
            began = time.perf_counter()
            await racer.ask("games", type="games")
            waits.append((time.perf_counter() - began) * 1000)
            await asyncio.sleep(0.02)

    asking = asyncio.create_task(ask_on())
    yield waits
    going = False
    await asking


def in_database(server, sql):
    with closing(sqlite3.connect(server.data / "kabal.sqlite3", isolation_level=None, timeout=10)) as db:
        return db.execute(sql).fetchall()


async def compare(measure, *sizes, **options):
    for size in sizes:
        for commit in (None, BASELINE):
            with fresh_server(commit=commit, **options) as server:
                print(f"{measure.__name__} {size}, {commit or 'today'}: {await measure(server, size)}", flush=True)


async def dry_pool():
    async def waiting_for_easthaven(server, size, seconds=20):
        """Half queue for a quick match, and half ask to practise."""
        racers = await connected(server, size)
        cpu, memory, began = cpu_seconds(server.pid), memory_kib(server.pid), time.perf_counter()
        asked = []
        for number, racer in enumerate(racers):
            asked.append(racer.ask("run", type=("queue", "practice")[number % 2], game="easthaven"))
            await racer.ask("ok", type="ping")
        await asyncio.sleep(seconds)
        served = [sum(it.done() for it in asked[first::2]) for first in (0, 1)]
        load, grown = (
            (cpu_seconds(server.pid) - cpu) / (time.perf_counter() - began),
            (memory_kib(server.pid) - memory) / 1024,
        )
        return f"{load:.0%} of a core, {grown:+.0f} MiB, served {served[0]} queueing and {served[1]} practising"

    await compare(waiting_for_easthaven, 200, 2000, KABAL_POOL_SIZE="100", KABAL_POOL_RESERVE="5")


async def long_run():
    async def sync(server, moves, times=20):
        (racer,) = await connected(server, 1)
        await racer.ask("run", type="practice", game="eight-off", deal=1)
        await racer.play(moves)
        cpu = cpu_seconds(server.pid)
        for _ in range(times):
            await racer.ask("run", type="sync", run=racer.run)
        return f"{(cpu_seconds(server.pid) - cpu) / times * 1000:.1f} ms of CPU"

    await compare(sync, 500, 5000)


async def rooms():
    async def seats_and_eight_spectators_each(server, size):
        host, *guests = racers = await connected(server, size)
        spectators = await connected(server, 8 * size, "s")
        code = (await host.ask("room", type="create_room", game="eight-off", deal=1, seats=size))["code"]
        for guest in guests:
            await guest.ask("room", type="join_room", code=code)
        dealt = [racer.expect("run") for racer in racers]
        for racer in racers:
            racer.ask("room", type="ready")
            await racer.ask("ok", type="ping", id=1)
        await asyncio.gather(*dealt)
        seating = sum(racer.received for racer in racers)
        async with bystander(server) as waits:
            await asyncio.gather(*(spectator.ask("contest", type="watch", code=code) for spectator in spectators))
        before = sum(spectator.received for spectator in spectators)
        for racer in racers:
            racer.ask("finished", type="resign", run=racer.run)
            await racer.ask("ok", type="ping", id=2)
        await asyncio.gather(*(spectator.ask("ok", type="ping", id=1) for spectator in spectators))
        watching = sum(spectator.received for spectator in spectators) - before
        return f"seating {seating / 1e6:.2f} MB, finishes {watching / 1e6:.2f} MB, bystander {max(waits):.0f} ms"

    await compare(seats_and_eight_spectators_each, 6, 64)


async def repeats():
    async def join_room(server, times):
        (racer,) = await connected(server, 1)
        code = (await racer.ask("room", type="create_room", game="eight-off"))["code"]
        for number in range(times):
            await racer.ask("room", type="join_room", code=code, id=number)
        return f"{in_database(server, 'SELECT sum(length(answer)) FROM answers')[0][0] / 1000:.0f} KB kept"

    await compare(join_room, 200, 2000)


async def daily():
    async def closing_with(server, size):
        async def attempt(racer):
            await racer.ask("run", type="daily", game="eight-off")
            await racer.ask("finished", type="resign", run=racer.run)

        racers = await connected(server, size)
        await attempt(racers[0])
        for first in range(1, size, 100):
            await asyncio.gather(*map(attempt, racers[first : first + 100]))
        cpu = cpu_seconds(server.pid)
        async with bystander(server) as waits:
            in_database(server, "UPDATE contests SET closes_wall = 1")
            racers[0].ask("run", type="practice", game="eight-off", deal=1)  # Its write has the deadlines read again.
            await asyncio.gather(*(racer.expect("result") for racer in racers))
        return f"{(cpu_seconds(server.pid) - cpu) * 1000:.0f} ms of CPU, bystander {max(waits):.0f} ms"

    await compare(closing_with, 200, 2000)


async def hints():
    async def at_once(server, size):
        racers = await connected(server, size)
        for number, racer in enumerate(racers, 1):
            await racer.ask("run", type="practice", game="easthaven", deal=number)
        began = time.perf_counter()
        for racer in racers:
            racer.ask("hint", type="hint", run=racer.run)
        await asyncio.gather(*(racer.ask("ok", type="ping", id=1) for racer in racers))
        return f"{sum(len(racer.errors) for racer in racers)} refused, done in {time.perf_counter() - began:.1f} s"

    await compare(at_once, 6, 60)


async def bots():
    async def hard_bots(server, size):
        async def race(racer):
            await racer.ask("run", type="race_bot", game="easthaven", level="hard")
            await started.wait()
            began = time.perf_counter()
            await racer.ask("result", type="resign", run=racer.run)
            return time.perf_counter() - began

        while in_database(server, "SELECT count(*) FROM pool WHERE game = 'easthaven'")[0][0] <= size:  # noqa: ASYNC110
            await asyncio.sleep(1)
        started = asyncio.Barrier(size)
        late = await asyncio.gather(*map(race, await connected(server, size)))
        return f"from resigning to the result, median {percentile(late, 50):.0f} s, longest {max(late):.0f} s"

    await compare(hard_bots, 10, 100, KABAL_POOL_SIZE="110")


if __name__ == "__main__":
    run_scenarios(dry_pool, long_run, rooms, repeats, daily, hints, bots)
