"""One address's slow transactions cannot hold every connection to PostgreSQL."""

import asyncio

import pytest

from kabal_server.core.turns import Bill, billing, lane_of
from kabal_server.store.postgres import PostgresStore
from tests.support.wire import PATIENCE

pytestmark = pytest.mark.cluster


async def test_a_bystander_and_the_server_write_while_an_address_waits_for_a_lock(services):
    store = await PostgresStore.open(services.new_cluster()["database"])
    locked, go_on = asyncio.Event(), asyncio.Event()

    async def hold(db):
        await db.run("SET LOCAL idle_in_transaction_session_timeout = 0")
        await db.lock("tournament")
        locked.set()
        await go_on.wait()

    async def write(address, player, key):
        with billing(Bill(lane_of(address, player))):
            await store.write(lambda db: db.lock(key))

    holder = asyncio.create_task(store.write(hold))
    await locked.wait()
    slow = asyncio.gather(*(write("greedy", str(number), "tournament") for number in range(40)))
    await asyncio.sleep(0)
    try:
        async with asyncio.timeout(PATIENCE):
            await write("elsewhere", "bob", "room")
            assert await store.write(lambda db: db.value("SELECT 1")) == 1
        assert not slow.done()
    finally:
        go_on.set()
        await asyncio.gather(holder, slow)
        await store.close()
