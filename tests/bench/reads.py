"""What a long history costs, and what bystanders feel of it: python -m tests.bench.reads [SCENARIO…] [runs=500]"""

import asyncio
import itertools
import os
import signal
import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path

from kabal_client import connect
from kabal_server.core.ids import first_id_at
from kabal_server.fairplay.judge import MOST_MOVES_AT_ONCE
from kabal_server.store.migrations.versions.v022_run_counts import COPY_CONTESTS
from kabal_server.store.sqlite_file import DATABASE
from tests.bench.boards import timed
from tests.bench.figures import percentile, run_scenarios
from tests.bench.history import LONG_AGO, player_id, store_history
from tests.e2e.test_child_processes import workers
from tests.support import wins
from tests.support.processes import Shell
from tests.support.wire import Wire
from tests.support.world import http_get

EVENTS, READS, QUIET_SECONDS = 52, 9, 5
RATED_DUELS = f"""
    UPDATE contests SET rated = TRUE, sets_records = TRUE, turn = rowid, closed_wall = rowid * 10000, deal = NULL,
        seed = hex(randomblob(32)), line = hex(randomblob(200)), grade = iif(rowid % 2, 'easy', 'hard');
    UPDATE runs SET rank = 1 + rowid % 2, rating_before = 1500, rating_after = 1400 + rowid % 199, provisional = FALSE;
    {COPY_CONTESTS}"""


@contextmanager
def serving(players, runs):
    """A server whose players have played only rated duels. It has no ratings or boards yet."""
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        with closing(sqlite3.connect(store_history(Path(folder, "data"), players, runs))) as db:
            db.executescript(RATED_DUELS)
        server = shell.serve("--no-rate-limits", stderr=asyncio.subprocess.DEVNULL, KABAL_HOLD_MS_PER_DECISION="1")
        with closing(sqlite3.connect(Path(folder, "data", DATABASE), isolation_level=None)) as db:
            yield shell, server, db


async def median_read(url, path):
    async def read():
        status, _, body = await http_get(url, path)
        assert status == 200, body

    return percentile([await timed(read()) for _ in range(READS)], 50)


async def export(runs=2000):
    print("| One player's runs | Export s | Export ms a run | Profile ms | Statistics ms |\n|---|---|---|---|---|")
    for size in (runs, 10 * runs):
        with serving(2, 2 * size) as (_, server, db):
            async with connect(server.url, name="veteran") as client:
                (own,) = db.execute("SELECT id FROM players WHERE name = 'veteran'").fetchone()
                db.execute("UPDATE runs SET player_id = ? WHERE player_id = ?", (own, player_id(0)))
                db.execute("""INSERT INTO logs SELECT id, '[["TC-c",500,0]]', NULL FROM runs""")
                began = time.perf_counter()
                assert len((await client.account.export()).runs) == size
                seconds = time.perf_counter() - began
            reads = [await median_read(server.url, f"/api/{it}?player=veteran") for it in ("profile", "stats")]
            print(f"| {size:,} | {seconds:.2f} | {seconds * 1000 / size:.2f} | {reads[0]:.1f} | {reads[1]:.1f} |")


async def season(runs=2000):
    print(f"| Members in each of {EVENTS} tournaments | A season's table ms |\n|---|---|")
    for size in (runs // 40, runs // 4):
        with serving(size, 2 * EVENTS) as (_, server, db):
            db.executescript(
                f"""INSERT INTO clubs (code, name, about, zone) VALUES ('BENCHA', 'Bench', '', 'UTC');
                INSERT INTO club_seasons VALUES ('s', 'BENCHA', 'All', '2020-01-01', '2020-12-31', 10);
                INSERT INTO club_members (club, player_id, role, joined_wall) SELECT 'BENCHA', id, 'member', 0
                    FROM players WHERE id <= '{first_id_at(LONG_AGO + size)}';
                UPDATE contests SET code = 'T' || rowid, created_wall = {LONG_AGO};
                INSERT INTO tournaments (code, id, join_code, name, state, settings, deals, progress, club, version,
                    touched_wall, finished_wall)
                SELECT code, id, code, code, 'finished', '{{}}', '[]', '{{}}', 'BENCHA', 0, 0, {LONG_AGO} FROM contests;
                INSERT INTO tournament_members (tournament, player_id, number, raced, ready_at, points, wins, win_ms,
                    stage, detail, rank)
                SELECT code, player_id, 0, TRUE, 0, 0, 0, 0, 0, '{{}}', 1 + abs(random() % {size})
                FROM tournaments, club_members"""
            )
            print(f"| {size:,} | {await median_read(server.url, '/api/season?club=BENCHA'):.1f} |")


async def bystanders(url, until):
    """Until that task is done, one player moves, and new ones sign in, start a daily and resign it."""
    times = defaultdict(list)

    async def move(client, run, text):
        await client.play(run, text)
        await client.answered(run)

    async def keep_moving():
        async with connect(url, name=f"m{time.monotonic_ns() % 10**12}") as client:
            run = await client.practice("eight-off", 1)
            for text in itertools.takewhile(lambda _: not until.done(), itertools.cycle(["TC-c", "undo"])):
                times["move"].append(await timed(move(client, run, text)))
                await asyncio.sleep(0.06)

    async def keep_visiting():
        while not until.done():
            wire = await Wire.open(url)
            times["sign-in"].append(await timed(wire.hello(name=f"v{time.monotonic_ns() % 10**12}")))
            times["start"].append(await timed(wire.ask("daily", game="eight-off")))
            times["result"].append(await timed(wire.resign()))
            await wire.socket.close()
            await asyncio.sleep(0.1)

    await asyncio.gather(keep_moving(), keep_visiting())
    return [percentile(times[it], 99) for it in ("move", "sign-in", "start", "result")]


async def rebuild(runs=2000):
    print(f"| p99 ms, with {20 * runs:,} runs | Seconds | Move | Sign-in | Start | Result |\n|---|---|---|---|---|---|")
    with serving(runs - 1, 20 * runs) as (shell, server, _):

        async def admin(*words):
            process = shell.start("admin", *words, "--data", "data", "--json")
            printed = await asyncio.to_thread(process.stdout.read)
            assert process.wait() == 0
            return printed

        async def show(title, work):
            began, task = time.monotonic(), asyncio.create_task(work)
            figures = " | ".join(f"{it:.1f}" for it in await bystanders(server.url, task))
            print(f"| {title} | {time.monotonic() - began:.0f} | {figures} |", flush=True)
            return task.result()

        await bystanders(server.url, asyncio.create_task(asyncio.sleep(3)))  # The deals and workers get ready.
        await show("Alone", asyncio.sleep(QUIET_SECONDS))
        await show("A rebuild that writes every rating and board", admin("rebuild"))
        again = await show("A rebuild that finds nothing wrong", admin("rebuild"))
        assert again.replace(" ", "").strip() == '{"ratings":0,"entries":0}', again
        await show("Barring words", admin("bar", *(f"word{number}q" for number in range(runs // 2))))
        await show("A backup", admin("backup", "copy"))


async def starved_judges(runs=None):
    """Six win a race while every worker is stopped, which is as starved as can be."""
    record = wins.numbered("eight-off")
    # A shorter run on a numbered deal needs no judge.
    line = [wins.line(record)[0], "undo"] * (MOST_MOVES_AT_ONCE // 2) + wins.line(record)
    with serving(2, 2) as (_, server, _):
        players = [await (await Wire.open(server.url)).hello(name=f"racer{number}") for number in range(6)]
        room = await players[0].ask("create_room", game="eight-off", deal=record.deal, seats=len(players))
        for player in players[1:]:
            await player.ask("join_room", code=room["code"])
        for player in players:
            await player.ask("ready")
        for player in players:
            await player.get("run")
        await asyncio.sleep(3)  # The judges start meanwhile.
        for worker in (stopped := workers(server)):
            os.kill(worker, signal.SIGSTOP)
        try:
            await asyncio.gather(*(player.play(line) for player in players))
            began = time.monotonic()
            while '"type":"result"' not in await players[0].socket.recv():
                pass
            print(f"With the judges stopped, a race of six had its result after {time.monotonic() - began:.1f} s")
        finally:
            for worker in stopped:
                os.kill(worker, signal.SIGKILL)


if __name__ == "__main__":
    run_scenarios(export, season, rebuild, starved_judges)
