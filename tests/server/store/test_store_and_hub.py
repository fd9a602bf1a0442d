"""What the rest of the server assumes of any store and any hub."""

import asyncio
import sqlite3
import threading
from collections import Counter
from functools import partial

import pytest

from kabal_engine import Refusal
from kabal_server.cluster.hub import Ticket
from kabal_server.core.database import ROWS_A_TURN, JournalRow
from kabal_server.core.rate_limit import Rate
from kabal_server.store.sqlite import SqliteStore


async def test_refused_work_leaves_nothing_behind_and_spoils_no_other(world):
    async def work(name, db):
        await db.insert("secrets", name=name, value="")
        if name == "b":
            raise Refusal("no", "No.")

    writes = [world.node.store.write(lambda db, name=name: work(name, db)) for name in "abc"]
    assert [type(it) for it in await asyncio.gather(*writes, return_exceptions=True)] == [
        type(None),
        Refusal,
        type(None),
    ]
    assert await world.query("SELECT name FROM secrets WHERE name IN :names ORDER BY name", names=list("abc")) == [
        {"name": "a"},
        {"name": "c"},
    ]


async def test_locks_keep_writers_apart_in_whatever_order_they_are_taken(world):
    await world.node.store.write(lambda db: db.insert("secrets", name="count", value="0"))

    async def add_one(keys, db):
        for key in keys:
            await db.lock(key)
        count = int(await db.value("SELECT value FROM secrets WHERE name = 'count'"))
        await db.run("UPDATE secrets SET value = :it WHERE name = 'count'", it=str(count + 1))

    await asyncio.gather(
        *(world.node.store.write(lambda db, keys=keys: add_one(keys, db)) for keys in ["xy", "yx"] * 20)
    )
    assert await world.query("SELECT value FROM secrets WHERE name = 'count'") == [{"value": "40"}]


async def test_the_journal_takes_a_repeat_and_refuses_an_old_epoch_and_an_ended_run(world):
    ada, append = await world.player("ada"), world.node.store.append
    run = (await ada.ask("practice", game="easthaven"))["run"]
    assert (
        await append([JournalRow(run, 1, 1, "deal", 5, 0)])
        == await append([JournalRow(run, 1, 1, "deal", 5, 0)])
        == set()
    )
    ada = await world.back(ada)
    await ada.get("run")
    assert await append([JournalRow(run, 1, 2, "undo", 6, 0), JournalRow(run, 2, 2, "deal", 7, 0)]) == {(run, 1)}
    assert await world.query("SELECT move FROM journal ORDER BY seq") == [{"move": "deal"}] * 2
    await ada.resign()
    assert await append([JournalRow(run, 2, 3, "deal", 8, 0)]) == {(run, 2)}


async def test_tickets_are_replaced_each_time(world):
    one, other = Ticket("a", "easthaven", 1, 1500, False), Ticket("b", "eight-off", 2, 900, True)
    assert await world.node.hub.exchange_tickets([one, other]) == [one, other]
    assert await world.node.hub.exchange_tickets([other]) == [other]


@pytest.mark.parametrize("start", [0, 10**12])
async def test_an_allowance_runs_out_and_comes_back(world, start):
    async def spend(ms, cost, key="k"):
        return await world.node.hub.spend(key, Rate(burst=3, per_second=1), start + ms, cost)

    steps = [
        (0, 2),
        (0, 2),
        (0, 0),
        (0, 1),
        (0, 0),
        (999, 1),
        (1000, 1),
        (60_000, 3),
        (60_000, 1),
        (60_000, 1, "other"),
    ]
    assert [await spend(*step) for step in steps] == [True, False, True, True, False, False, True, True, False, True]


@pytest.mark.sqlite_only
async def test_sqlite_commits_reach_the_disk(world):
    modes = [
        await world.node.store.write(lambda db, it=it: db.value(f"SELECT * FROM pragma_{it}"))
        for it in ("synchronous", "journal_mode")
    ]
    assert modes == [2, "wal"]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("kind", ["read", "write"])
async def test_a_slow_statement_holds_up_neither_the_loop_nor_a_read(tmp_path, monkeypatch, kind):
    entered, released = threading.Event(), threading.Event()

    class Connection(sqlite3.Connection):
        def __init__(self, *path, **options):
            super().__init__(*path, **options)
            self.create_function("stuck", 0, lambda: entered.set() or released.wait(30))

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Connection))
    store = await SqliteStore.open(tmp_path / "db")
    slow = asyncio.create_task(getattr(store, kind)(lambda db: db.value("SELECT stuck()")))
    await asyncio.to_thread(entered.wait, 30)
    reads = (store.read(lambda db, n=n: db.value("SELECT :n", n=n)) for n in range(9))
    assert await asyncio.gather(*reads) == list(range(9))
    released.set()
    assert await slow
    await store.close()


@pytest.mark.parametrize("kind", ["read", "write"])
async def test_the_loop_turns_while_many_rows_are_made(world, kind):
    counting = "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 2001) SELECT n FROM up"
    turns = 0
    work = getattr(world.node.store, kind)(lambda db: db.rows(lambda n: (n, turns), counting))
    task = asyncio.create_task(work)
    while not task.done():
        turns += 1
        await asyncio.sleep(0)
    numbers, made_in_turn = zip(*task.result(), strict=True)
    assert numbers == tuple(range(1, 2002))
    assert kind == "write" or max(Counter(made_in_turn).values()) == ROWS_A_TURN


async def test_a_read_keeps_its_snapshot_and_the_next_has_a_new_one_even_if_it_was_cancelled(world):
    store, counted, waiting = world.node.store, [], asyncio.Event()

    async def count(db):
        counted.append(await db.value("SELECT count(*) FROM barred_words"))

    async def count_twice(db):
        await count(db)
        await store.write(lambda db: db.insert("barred_words", word="frog"))
        await count(db)
        waiting.set()
        await asyncio.Future()

    reading = asyncio.create_task(store.read(count_twice))
    await waiting.wait()
    reading.cancel()
    await asyncio.wait([reading])
    await asyncio.gather(*(store.read(count) for _ in range(5)))
    assert counted == [0, 0, 1, 1, 1, 1, 1]
