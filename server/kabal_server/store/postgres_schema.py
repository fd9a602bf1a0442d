"""Migrates a PostgreSQL database, while nodes of the earlier release may be using it."""

import asyncio
from typing import Final

import asyncpg

from kabal_engine import Refusal

from .postgres_connections import FAILURES, connect, require_own_sessions
from .schema import is_current, upgrade

ATTEMPTS: Final = 200
LOCK_MS: Final = 100
"""Less than PostgreSQL takes to look for a deadlock, so the migration gives way and no player's request does."""
LAST_TO_STOP: Final = "v012"
"""A node on this schema or an older one cannot run beside today's: it has other rules, and breaks on new columns."""
BEAT_SECONDS: Final = 3
"""Long enough for a node that is alive to have written its heartbeat."""
_LOCK_REFUSED: Final = ("55P03", "40P01")
# The busy tables are locked first, so that no work is thrown away for want of a lock. Moves go on meanwhile.
_LOCK_TABLES: Final = """DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema()
        AND tablename IN ('players', 'rooms', 'contests', 'runs', 'entries') ORDER BY random()
    LOOP EXECUTE 'LOCK TABLE ' || quote_ident(name) || ' IN SHARE ROW EXCLUSIVE MODE'; END LOOP; END $$"""


async def migrate_postgres(url: str) -> None:
    try:
        await require_own_sessions(url)
        await _migrate_in_turn(url)
    except FAILURES as error:
        raise Refusal.of("bad_database.set_up", cause=str(error) or "no answer") from None


async def _migrate_in_turn(url: str) -> None:
    connection = await connect(url)
    try:
        # Held until this connection closes: of nodes that start together, one migrates and the rest wait.
        await connection.execute("SET lock_timeout = 0; SET statement_timeout = 0")
        await connection.execute("SELECT pg_advisory_lock(hashtextextended('kabal schema', 0))")
        versioned = await connection.fetchval("SELECT to_regclass('alembic_version') IS NOT NULL")
        revision = await connection.fetchval("SELECT max(version_num) FROM alembic_version") if versioned else None
        if not is_current(revision, "The PostgreSQL database"):
            if revision and revision <= LAST_TO_STOP and await _any_node_alive(connection):
                raise Refusal.of("bad_database.older_nodes")
            await _upgrade(url)
    finally:
        await connection.close()


async def _any_node_alive(connection: asyncpg.Connection) -> bool:
    """A node that was killed leaves its row. `xmin` changes at each heartbeat, even while play time stands still."""
    beats = "SELECT id, xmin::text FROM nodes WHERE NOT stopped"
    if not (before := await connection.fetch(beats)):
        return False
    await asyncio.sleep(BEAT_SECONDS)
    return bool(set(await connection.fetch(beats)) - set(before))


async def _upgrade(url: str) -> None:
    from sqlalchemy import NullPool
    from sqlalchemy.exc import DBAPIError
    from sqlalchemy.ext.asyncio import create_async_engine

    engine = create_async_engine("postgresql+asyncpg://", async_creator=lambda: connect(url), poolclass=NullPool)
    for attempts_left in reversed(range(ATTEMPTS)):
        try:
            async with engine.begin() as connection:
                await connection.exec_driver_sql(f"SET LOCAL lock_timeout = {LOCK_MS}")
                await connection.exec_driver_sql(_LOCK_TABLES)
                await connection.run_sync(upgrade)
            return
        except DBAPIError as error:
            if not (attempts_left and getattr(error.orig, "sqlstate", None) in _LOCK_REFUSED):
                raise Refusal.of("bad_database.set_up", cause=str(error.orig)) from None
        await asyncio.sleep(LOCK_MS / 1000)
