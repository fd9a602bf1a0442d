"""Players who race each other without pause, and an account of all that they were told."""

import asyncio
import json
import random
from contextlib import AsyncExitStack

from kabal_client import connect
from kabal_engine import Refusal, commitment

from . import wins

LINES = {commitment(it.game, it.deal): it.moves for it in wins.RECORDS if isinstance(it.deal, str)}
ENV = {
    "KABAL_RATED_DUELS_PER_DAY": "100000",
    "KABAL_RATED_WINS_OVER_FRESH": "100000",
    "KABAL_NO_RATE_LIMITS": "1",
}


class Crowd(AsyncExitStack):
    """For a server with the known dealer."""

    def __init__(self, seed):
        super().__init__()
        self.chance, self.runs, self.clients, self.tasks = random.Random(seed), [], [], []
        self.winding_down = False

    async def gather(self, url, size, **options):
        for number in range(size):
            self.clients.append(await self.enter_async_context(connect(url, name=f"p{number}x", **options)))
            self.tasks.append(asyncio.create_task(self._race(self.clients[-1], random.Random(self.chance.random()))))
        self.callback(lambda: [task.cancel() for task in self.tasks])

    @property
    def answered(self):
        return sum(len(run.moves) for run in self.runs)

    async def after_more_moves(self, count):
        goal = self.answered + count
        async with asyncio.timeout(30):
            while self.answered < goal:
                for task in self.tasks:
                    if task.done():
                        task.result()
                await asyncio.sleep(0.002)

    async def wind_down(self):
        """Let every race that has begun end. Whoever is then left in the queue has nobody to wait for."""
        self.winding_down = True
        async with asyncio.timeout(60):
            while len(busy := [task for task in self.tasks if not task.done()]) > 1 or any(
                not run.result for run in self.runs
            ):
                for task in (await asyncio.wait(busy, timeout=0.1))[0]:
                    task.result()

    def check_nothing_lost(self, journal, logs):
        """Given the rows of those two tables."""
        stored = {row["run_id"]: [move for move, _, _ in json.loads(row["moves"])] for row in logs}
        for row in sorted(journal, key=lambda row: row["seq"]):
            stored.setdefault(row["run_id"], []).append(row["move"])
        for run in self.runs:
            assert stored.get(run.id, [])[: len(run.moves)] == [played.move for played in run.moves], run.id

    def check_results(self, runs):
        """Given the rows of `runs`. Nobody lost a race to a fault, and what each was told is what is stored."""
        stored = {row["id"]: row for row in runs}
        for run in self.runs:
            assert run.finish.outcome == "won", run.finish
            for told in run.result.standings:
                row = stored[told.run]
                assert (told.rank, told.ms, told.moves) == (row["rank"], row["ms"], row["moves"])
                assert told.rating.after == row["rating_after"]

    async def _race(self, client, chance):
        while not self.winding_down:
            await _surely(lambda: client.queue("easthaven"))
            run = await client.next_run()
            self.runs.append(run)
            for move in LINES[run.commitment]:
                await client.play(run, move)
                if chance.random() < 0.5:
                    await client.answered(run)
            await client.result(run)


async def _surely(request):
    """A paused server is asked again; one that has paired us in the meantime has done what we wanted."""
    while True:
        try:
            return await request()
        except Refusal as refusal:
            if refusal.code == "run_in_progress":
                return None
            if refusal.code != "unavailable":
                raise
        await asyncio.sleep(0.1)
