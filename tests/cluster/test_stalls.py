"""PostgreSQL ends a transaction that a stalled node has left idle. The node then does it again, and exactly once."""

import asyncio
import select

import pytest

from kabal_server.core.database import StoreUnavailable
from kabal_server.store.postgres import PostgresStore
from tests.support.wire import PATIENCE
from tests.support.world import eventually

pytestmark = pytest.mark.cluster
however_much_is_read = pytest.mark.parametrize("read", ["nothing", "error", "close"])
"""The driver fails in three ways, by how much of the session's end it has read before the next statement."""


@pytest.fixture
async def store(services):
    store = await PostgresStore.open(services.new_cluster()["database"])
    await store.write(lambda db: db.run("CREATE TABLE attempts (number integer)"))
    yield store
    await store.close()


async def stall(db, read):
    """Blocks the event loop until PostgreSQL has given up on the transaction."""
    connection = db._connection._con
    with connection._transport.get_extra_info("socket").dup() as socket:
        await db.run("SET LOCAL idle_in_transaction_session_timeout = 50")
        assert select.select([socket], [], [], PATIENCE)[0]
    if read == "error":
        await asyncio.sleep(0)
        await asyncio.sleep(0)
    elif read == "close":
        await eventually(connection.is_closed)


async def stored(store):
    return await store.read(lambda db: db.column("SELECT number FROM attempts"))


@however_much_is_read
@pytest.mark.parametrize("before", ["statement", "commit"])
async def test_a_write_that_stalls_is_done_again_and_stored_once(store, caplog, before, read):
    attempts = 0

    async def work(db):
        nonlocal attempts
        attempts += 1
        await db.insert("attempts", number=attempts)
        if attempts == 1:
            await stall(db, read)
        if before == "statement":
            await db.run("SELECT 1")
        return attempts

    assert (await store.write(work), await stored(store), caplog.messages) == (2, [2], [])


@however_much_is_read
async def test_a_write_that_stalls_again_is_an_outage_with_a_plain_cause(store, read):
    with pytest.raises(StoreUnavailable) as outage:
        await store.write(lambda db: stall(db, read))
    assert "idle for 2 s" in outage.value.cause


async def test_a_write_whose_commit_gets_no_answer_is_not_done_again(store):
    """It may have been stored. Here a trigger ends the session in the middle of the commit."""
    attempts = 0

    async def end_sessions_at_commit(db):
        await db.run(
            "CREATE FUNCTION quit() RETURNS trigger LANGUAGE plpgsql AS "
            "'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NULL; END'"
        )
        await db.run(
            "CREATE CONSTRAINT TRIGGER quit AFTER INSERT ON attempts INITIALLY DEFERRED "
            "FOR EACH ROW EXECUTE FUNCTION quit()"
        )

    async def work(db):
        nonlocal attempts
        attempts += 1
        await db.insert("attempts", number=attempts)

    await store.write(end_sessions_at_commit)
    with pytest.raises(StoreUnavailable):
        await store.write(work)
    assert attempts == 1


async def test_a_node_that_freezes_while_it_prepares_a_statement_loses_its_locks(store):
    has_lock, wakes = asyncio.Event(), asyncio.Event()

    async def freeze(db):
        if not has_lock.is_set():
            await db.lock("thing")
            await db._connection.prepare("SELECT 1")
            has_lock.set()
            await wakes.wait()
        await db.insert("attempts", number=1)

    async def work(db):
        await db.lock("thing")
        await db.insert("attempts", number=2)

    frozen = asyncio.create_task(store.write(freeze))
    await has_lock.wait()
    await store.write(work)
    assert await stored(store) == [2]
    wakes.set()
    await frozen
    assert await stored(store) == [2, 1]
