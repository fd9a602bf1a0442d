"""What working a game's ratings out again does to moves: python -m tests.bench.recount"""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from kabal_client import connect
from tests.bench.boards import timed
from tests.bench.figures import percentile
from tests.bench.history import store_history
from tests.support.processes import Shell

PLAYERS, DUELS, QUIET_SECONDS, MOST_SECONDS = 4999, 50_000, 10, 300


async def measure(url, db):
    async with connect(url, name="mover") as client:
        run = await client.practice("eight-off", 1)

        async def move(text):
            await client.play(run, text)
            await client.answered(run)

        async def show(title, going_on):
            began, times = time.monotonic(), []
            while going_on(seconds := time.monotonic() - began):
                for text in ("TC-c", "undo"):
                    times.append(await timed(move(text)))
                    await asyncio.sleep(0.06)
            figures = " | ".join(f"{percentile(times, it):.1f}" for it in (50, 99, 100))
            print(f"| {title} | {seconds:.0f} | {figures} |", flush=True)

        def recounting(seconds):
            return seconds < MOST_SECONDS and db.execute("SELECT done < wanted FROM recounts").fetchall() == [(1,)]

        print(f"| A move, {DUELS:,} duels stored | Seconds | Median ms | p99 ms | Longest ms |\n|---|---|---|---|---|")
        await show("Alone", lambda seconds: seconds < QUIET_SECONDS)
        # No rating is stored yet, so this is the worst case: every one of them has to be written.
        db.execute("INSERT INTO recounts (game, wanted, done) VALUES ('eight-off', 1, 0)")
        await show("While every rating is worked out again", recounting)
        assert db.execute("SELECT count(*) FROM ratings").fetchall() == [(PLAYERS,)]


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        database = store_history(Path(folder, "data"), PLAYERS, 2 * DUELS)
        with closing(sqlite3.connect(database, isolation_level=None)) as db:
            db.execute("UPDATE contests SET rated = TRUE, turn = rowid, closed_wall = rowid * 10000")
            asyncio.run(measure(shell.serve("--no-rate-limits").url, db))


if __name__ == "__main__":
    main()
