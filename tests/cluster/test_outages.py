"""Each way in which PostgreSQL, PgBouncer and Redis say no: play pauses, or the node refuses to start and says why."""

import asyncio
import re
from contextlib import asynccontextmanager

import asyncpg
import pytest
import redis.asyncio

from kabal_engine import Refusal
from kabal_server.core.database import StoreUnavailable
from tests.support.balancer import Balancer
from tests.support.services import PASSWORD, free_port
from tests.support.wire import PATIENCE
from tests.support.world import http_get

pytestmark = [pytest.mark.cluster, pytest.mark.logs_errors]
DISCONNECT = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = '{name}'"


@asynccontextmanager
async def superuser(services, database="postgres"):
    connection = await asyncpg.connect(f"postgresql://kabal@127.0.0.1:{services.postgres_port}/{database}")
    try:
        yield connection
    finally:
        await connection.close()


@pytest.fixture
async def backend(services):
    """A database that is owned by a role of the same name."""
    settings = services.new_cluster()
    name = settings["database"].rpartition("/")[2]
    async with superuser(services) as admin:
        await admin.execute(f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
        await admin.execute(f"ALTER ROLE {name} SET lock_timeout = '300ms'")
    return settings | {"database": settings["database"].replace("kabal@", f"{name}@")}


@pytest.fixture
def name(backend):
    return backend["database"].rpartition("/")[2]


async def practising(world):
    ada = await world.player("ada")
    await ada.ask("practice", game="eight-off", deal=1)
    await ada.play(["TC-c"])
    return ada


async def pass_time_until(world, ready):
    """Returns the play time that passed meanwhile."""
    began = world.node.play_clock.now()
    async with asyncio.timeout(PATIENCE):
        while world.node.health.ready != ready:
            world.clock.advance(500)
            await asyncio.sleep(0.02)
    return world.node.play_clock.now() - began


async def check_paused(world, ada):
    assert (await ada.get("paused"))["paused"] is True
    await ada.send("move", run=ada.run["run"], seq=2, move="7D-c")
    stopped_at = world.node.play_clock.now()
    for _ in range(5):
        world.clock.advance(60_000)
        assert (await http_get(world.url, "/readyz"))[0] == 503
    assert world.node.play_clock.now() == stopped_at


async def check_resumed(world, ada):
    await pass_time_until(world, ready=True)
    await ada.get("paused", paused=False)
    await ada.get("moved", seq=2)


@pytest.mark.parametrize(
    ("harm", "mend", "cause"),
    [
        ("ALTER ROLE {name} NOLOGIN", "ALTER ROLE {name} LOGIN", "not permitted to log in"),
        ("ALTER DATABASE {name} RENAME TO {name}x", "ALTER DATABASE {name}x RENAME TO {name}", "does not exist"),
        ("ALTER DATABASE {name} ALLOW_CONNECTIONS false", "ALTER DATABASE {name} ALLOW_CONNECTIONS true", "not curr"),
        ("REVOKE ALL ON DATABASE {name} FROM PUBLIC, {name}", "GRANT ALL ON DATABASE {name} TO {name}", "denied"),
        ("ALTER ROLE {name} SET search_path = elsewhere", "ALTER ROLE {name} RESET search_path", "does not exist"),
        ("ALTER ROLE {name} SET default_transaction_read_only = on", "ALTER ROLE {name} RESET ALL", "read-only"),
    ],
    ids=["28000", "3D000", "55000", "42501", "42P01", "25006"],
)
async def test_a_refusal_by_postgresql_pauses_play(world, services, name, caplog, harm, mend, cause):
    ada = await practising(world)
    await world.idle()
    async with superuser(services) as admin:
        for statement in (DISCONNECT, harm):
            await admin.execute(statement.format(name=name))
        await world.wait(1)
        assert cause in caplog.text
        await check_paused(world, ada)
        for statement in (mend, DISCONNECT):
            await admin.execute(statement.format(name=name))
    await check_resumed(world, ada)


async def test_a_lock_that_is_not_given_in_time_pauses_play(world, services, name, caplog):
    ada = await practising(world)
    async with superuser(services, name) as admin, admin.transaction():
        await admin.execute("LOCK TABLE nodes, journal")
        await world.wait(1)
        assert "lock timeout" in caplog.text
        await check_paused(world, ada)
    await check_resumed(world, ada)


async def test_play_pauses_when_only_the_readers_have_lost_their_connections(world, services, name):
    ada = await practising(world)
    await world.wait(1)
    async with superuser(services) as admin:
        await admin.execute(f"ALTER ROLE {name} NOLOGIN")
        await world.node.store.unwatched._readers._pool.expire_connections()
        assert (await world.get("/api/races"))[0] == 503
        await world.wait(1)
        await check_paused(world, ada)
        await admin.execute(f"ALTER ROLE {name} LOGIN")
    await check_resumed(world, ada)


@pytest.mark.parametrize("service", ["database", "redis"])
async def test_a_machine_that_vanishes_pauses_play_before_its_nodes_could_be_taken_for_dead(world, services, service):
    port = services.redis_port if service == "redis" else services.postgres_port
    async with Balancer([port]) as link:
        await world.restart(**{service: world.settings[service].replace(f":{port}", link.url[link.url.rindex(":") :])})
        ada = await practising(world)
        await world.wait(1)
        link.flowing.clear()
        assert await pass_time_until(world, ready=False) < 4000
        await check_paused(world, ada)
        link.flowing.set()
        await check_resumed(world, ada)
        await world.stop()


async def test_a_connection_that_dies_in_use_is_replaced(world):
    store = world.node.store
    for _ in range(2):
        with pytest.raises(StoreUnavailable):
            await store.write(lambda db: db.all("SELECT pg_terminate_backend(pg_backend_pid())"), urgent=True)
    assert await store.write(lambda db: db.all("SELECT 1"), urgent=True)


async def test_a_node_that_cannot_write_refuses_to_start_with_the_cause(world, services, name):
    async with superuser(services) as admin:
        await admin.execute(f"ALTER ROLE {name} SET default_transaction_read_only = on")
    with pytest.raises(Refusal, match="read-only transaction"):
        await world.restart()


async def test_pgbouncer_serves_in_session_mode_and_is_refused_in_the_others(world, services):
    direct = services.new_cluster()["database"]

    def through(mode):
        return direct.replace(f":{services.postgres_port}", f":{services.start_pgbouncer(mode)}")

    for mode in ("transaction", "statement"):
        with pytest.raises(Refusal, match="pool_mode = session"):
            await world.restart(database=through(mode))
    await world.start(database=through("session"))
    await practising(world)
    assert await world.query("SELECT current_setting('jit') AS jit") == [{"jit": "off"}]


def own_redis(services, *flags):
    port = free_port()
    services.start_redis("--port", port, *flags)
    return f"redis://:{PASSWORD}@127.0.0.1:{port}"


async def test_redis_in_cluster_mode_is_refused_at_the_start(world, services):
    url = own_redis(services, "--cluster-enabled", "yes", "--cluster-port", free_port())
    async with redis.asyncio.from_url(url) as admin:
        for _ in range(2):
            with pytest.raises(Refusal, match="cluster mode"):
                await world.restart(redis=url)
            await admin.execute_command("CLUSTER FLUSHSLOTS")
            await admin.execute_command("CLUSTER ADDSLOTSRANGE 0 16383")


@pytest.mark.parametrize(
    ("harm", "mend", "cause"),
    [
        ("REPLICAOF 127.0.0.1 {port}", "REPLICAOF NO ONE", "read.only replica"),
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "maxmemory"),
        ("ACL SETUSER default -@scripting", "ACL SETUSER default +@all", "permissions"),
    ],
    ids=["replica", "full", "acl"],
)
async def test_a_redis_that_cannot_be_written_pauses_play_and_is_refused_at_the_start(
    world, services, caplog, harm, mend, cause
):
    await world.restart(redis=(url := own_redis(services)))
    ada = await practising(world)
    async with redis.asyncio.from_url(url) as admin:
        await admin.execute_command(*harm.format(port=services.redis_port).split())
        await world.wait(1)
        await check_paused(world, ada)
        assert re.search(cause, caplog.text)
        await admin.execute_command(*mend.split())
        await check_resumed(world, ada)
        await admin.execute_command(*harm.format(port=services.redis_port).split())
    with pytest.raises(Refusal, match=cause):
        await world.restart()


async def test_after_a_failover_the_node_finds_the_new_primary_at_the_same_address(world, services):
    old = own_redis(services)
    async with Balancer([int(old.rpartition(":")[2])]) as address, redis.asyncio.from_url(old) as admin:
        await world.restart(redis=address.url.replace("http://", f"redis://:{PASSWORD}@"))
        ada = await practising(world)
        await admin.replicaof("127.0.0.1", services.redis_port)
        await world.wait(1)
        await check_paused(world, ada)
        address.ports = [services.redis_port]
        await check_resumed(world, ada)
        await world.stop()
