"""Large tournaments on one process: python -m tests.bench.tournaments [SCENARIO…]"""

import asyncio
import json
import random
import time

from tests.bench.crowds import connected
from tests.bench.figures import percentile, run_scenarios
from tests.bench.load import cpu_seconds, fresh_server
from tests.bench.racer import Racer, winning_line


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


async def series():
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

    for size in (100, 1000):
        with fresh_server(KABAL_HOLD_MS_PER_DECISION="0") as server:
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


async def arena(size=500, lobby_seconds=20, seconds=120):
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


if __name__ == "__main__":
    run_scenarios(series, arena)
