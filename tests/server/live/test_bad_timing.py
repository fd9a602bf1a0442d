"""Things that happen at the worst moment. The store is real; the test only holds it up, or fails it once."""

import asyncio

import pytest

from kabal_server.core.database import StoreUnavailable
from tests.support.world import eventually


def once(monkeypatch, store, method, instead):
    real = getattr(store, method)

    async def first_call(*arguments):
        monkeypatch.setattr(store, method, real)
        return await instead(lambda: real(*arguments))

    monkeypatch.setattr(store, method, first_call)


async def test_the_repeat_of_a_move_that_was_never_saved_is_not_answered(world, monkeypatch):
    ada, held, release = await world.player("ada"), asyncio.Event(), asyncio.Event()
    run = (await ada.ask("practice", game="easthaven"))["run"]

    async def slowly(append):
        held.set()
        await release.wait()
        return await append()

    once(monkeypatch, world.node.store, "append", slowly)
    await ada.send("move", run=run, seq=1, move="deal")
    await held.wait()
    await ada.send("move", run=run, seq=1, move="deal")
    await eventually(lambda: world.node.sessions[ada.id].runs.unanswered == 2)
    await world.node.transactions.write(world.node.contests.end_run, run, "abandoned")
    release.set()
    assert (await ada.get("run"))["seq"] == 0
    assert await ada.all("moved") == []


@pytest.mark.logs_errors
async def test_a_batch_that_fails_in_an_unforeseen_way_leaves_no_hole(world, monkeypatch):
    async def fail(append):
        raise RuntimeError("unforeseen")

    ada = await world.client("ada")
    run = await ada.practice("eight-off", 1)
    once(monkeypatch, world.node.store, "append", fail)
    for move in ("TC-c", "7D-c"):
        await ada.play(run, move)
    await eventually(lambda: world.clock.advance(50) or not run.pending)
    assert [row["move"] for row in await world.query("SELECT move FROM journal ORDER BY seq")] == ["TC-c", "7D-c"]


async def test_a_sync_outlasts_a_failed_read(world, monkeypatch):
    failed = asyncio.Event()

    async def fail(read):
        failed.set()
        raise StoreUnavailable("for a moment")

    ada = await world.player("ada")
    run = (await ada.ask("practice", game="easthaven"))["run"]
    await world.idle()
    once(monkeypatch, world.node.store, "read", fail)
    await ada.send("sync", run=run, id="s")
    await failed.wait()
    world.clock.advance(250)
    assert (await ada.get(id="s"))["type"] == "run"


async def test_a_limit_that_is_cut_while_a_run_is_being_read_is_not_missed(world, monkeypatch):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await world.wait(100)

    async def overtaken(read):
        stale = await read()
        await ada.play(world.winning_line(ada))
        await ada.get("finished")
        return stale

    once(monkeypatch, world.node.store, "read", overtaken)
    await bob.send("sync", run=bob.run["run"], id="s")
    assert (await bob.get(id="s"))["limit_ms"] == 160_000


async def test_a_missed_result_waits_through_a_connection_that_dies_at_once(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await world.drop(ada)
    await bob.resign()
    await world.wait(60)
    await world.wait(10)
    await world.drop(await world.back(ada))
    await world.wait(10)
    returned = await world.back(ada)
    await returned.get("result")

    await world.wait(10)
    await returned.ask("ping")
    await world.drop(returned)
    assert await (await world.back(ada)).all("result") == []


async def test_what_a_closed_connection_asked_to_read_is_not_read(world):
    ada = await world.player("ada")
    run = (await ada.ask("practice", game="easthaven"))["run"]
    await world.idle()
    session, reads, read = world.node.sessions[ada.id], [], world.node.store.read
    world.node.store.read = lambda work: reads.append(work) or read(work)
    for _ in range(100):
        session.receive(f'{{"type":"sync","run":"{run}"}}'.encode())
    session.lost(0)
    await world.idle()
    assert reads == []
