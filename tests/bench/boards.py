"""Leaderboards at scale, and what reading them does to moves: python -m tests.bench.boards"""

import asyncio
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from kabal_client import connect
from tests.bench.figures import percentile
from tests.bench.history import player_id, store_history
from tests.support.processes import Shell
from tests.support.world import http_get

PLAYERS, RUNS, REQUESTS = 100_000, 1_000_000, 1000


async def timed(work):
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


async def read_board(url, board, around):
    query = f"&around={player_id(random.randrange(PLAYERS))}" if around else ""
    status, _, body = await http_get(url, f"/api/leaderboard?game=eight-off&board={board}{query}")
    assert status == 200 and f'"total":{PLAYERS}'.encode() in body, body


async def move_times(client, run):
    async def move(text):
        await client.play(run, text)
        await client.answered(run)

    return [await timed(move(text)) for text in ["TC-c", "undo"] * (REQUESTS // 2)]


async def measure(url):
    print(f"| {PLAYERS:,} on the board, {RUNS:,} runs | Median ms | p99 ms |\n|---|---|---|")

    def show(title, times):
        print(f"| {title} | {percentile(times, 50):.1f} | {percentile(times, 99):.1f} |", flush=True)

    for board in ("fastest", "streak"):
        for around in (False, True):
            times = [await timed(read_board(url, board, around)) for _ in range(REQUESTS)]
            show(f"{board}, {'around me' if around else 'top'}", times)

    async def keep_reading():
        for _ in range(20 * REQUESTS):
            await read_board(url, "fastest", around=True)

    async with connect(url, name="mover") as client:
        run = await client.practice("eight-off", 1)
        show("A move, alone", await move_times(client, run))
        reading = asyncio.create_task(keep_reading())
        show("A move, while the board is read without pause", await move_times(client, run))
        reading.cancel()


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        database = store_history(Path(folder, "data"), PLAYERS, RUNS)
        with closing(sqlite3.connect(database)) as db, db:
            db.execute(
                """INSERT INTO entries SELECT 'eight-off/fastest', player_id, min(score), id
                FROM runs GROUP BY player_id"""
            )
            db.execute("INSERT INTO entries SELECT 'eight-off/streak', id, -1 - abs(random() % 4), NULL FROM players")
        asyncio.run(measure(shell.serve("--no-rate-limits").url))


if __name__ == "__main__":
    main()
