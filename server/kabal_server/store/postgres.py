"""The store on PostgreSQL, for a cluster.

Transactions are READ COMMITTED, and keep out of each other's way with advisory locks on the things that they
name. One that already holds a lock never waits for another: it starts again and takes them all in order, so
those locks cannot deadlock.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any, Final, Self

import asyncpg

from kabal_engine import Refusal
from kabal_server.core.database import Db, JournalRow, Row, StoreUnavailable, T, Work

from .common import PARAMETER, refused_writers
from .schema import is_current, upgrade

WRITERS: Final = 6
READERS: Final = 3
ATTEMPTS: Final = 12
TIMEOUT_SECONDS: Final = 10
_SESSION: Final = {
    "application_name": "kabal",
    "synchronous_commit": "on",
    "jit": "off",
}
FROZEN_MS: Final = 2000
"""A transaction that is idle for this long belongs to a frozen node, and must let go of its locks."""

# `epoch` is in a unique index, so changing it conflicts with FOR KEY SHARE and nothing else about a run does.
# Whoever takes a run over thus waits for this insert, or this insert sees the new epoch and adds nothing.
_APPEND: Final = """
    INSERT INTO journal (run_id, seq, move, ms, home)
    SELECT run_id, seq, move, batch.ms, home
    FROM unnest($1::text[], $2::bigint[], $3::int[], $4::text[], $5::int[], $6::int[])
        AS batch (run_id, epoch, seq, move, ms, home)
    JOIN runs ON runs.id = run_id AND runs.epoch = batch.epoch AND outcome IS NULL
    FOR KEY SHARE OF runs ON CONFLICT DO NOTHING"""
_CASTS: Final[dict[type, str]] = {
    bool: "::boolean",
    int: "::bigint",
    float: "::float8",
    str: "::text",
}
_OUTAGES: Final = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.InvalidTransactionStateError,
    asyncpg.PostgresSystemError,
)


class _Contended(Exception):
    pass


def _casts(values: Row) -> tuple[tuple[str, str], ...]:
    return tuple((name, _CASTS.get(type(value), "")) for name, value in values.items())


@lru_cache(maxsize=1024)
def _translate(sql: str, casts: tuple[tuple[str, str], ...]) -> tuple[str, list[str]]:
    """With numbered parameters, each cast to the type of its value; and their names in order."""
    names = list(dict.fromkeys(match["name"] for match in PARAMETER.finditer(sql) if match["name"]))
    cast_of = dict(casts)

    def numbered(match: re.Match[str]) -> str:
        if not (name := match["name"]):
            return match[0]
        parameter = f"${names.index(name) + 1}{cast_of[name]}"
        return f"<> ALL({parameter})" if match["negated"] else f"= ANY({parameter})" if match["listed"] else parameter

    return PARAMETER.sub(numbered, sql), names


class _Transaction(Db):
    def __init__(self, connection: asyncpg.Connection, keys: set[str] | None) -> None:
        self._connection = connection
        self._keys = keys
        """Those held or wanted. None in a snapshot, which needs no locks."""
        self._has_written = False

    async def all(self, sql: str, /, **values: Any) -> Sequence[Row]:
        self._has_written |= not sql.lstrip().startswith("SELECT")
        sql, names = _translate(sql, _casts(values))
        rows: Sequence[Row] = await self._connection.fetch(sql, *(values[name] for name in names))
        return rows

    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            self._has_written = True
            sql, names = _translate(sql, _casts(rows[0]))
            await self._connection.executemany(sql, [[row[name] for name in names] for row in rows])

    async def lock(self, *keys: str) -> None:
        if self._keys is None or not (wanted := sorted(set(keys) - self._keys)):
            return
        may_wait = not self._keys and not self._has_written
        self._keys.update(wanted)
        function = "pg_advisory_xact_lock" if may_wait else "pg_try_advisory_xact_lock"
        taken = await self._connection.fetch(f"SELECT {function}(hashtextextended(unnest($1::text[]), 0))", wanted)
        if not may_wait and not all(got for (got,) in taken):
            raise _Contended


class PostgresStore:
    def __init__(
        self, writers: asyncpg.Pool, urgent: asyncpg.Pool, readers: asyncpg.Pool, journal: asyncpg.Pool
    ) -> None:
        """Separate pools, so that neither a move nor a heartbeat ever waits for a connection."""
        self._writers, self._urgent, self._readers, self._journal = writers, urgent, readers, journal

    @classmethod
    async def open(cls, url: str) -> Self:
        await migrate_postgres(url)

        async def keep_as_it_is(connection: asyncpg.Connection) -> None:
            """Nothing outlasts a transaction, so a connection needs no reset."""

        def pool(size: int, **session: str) -> Any:
            options = {
                "timeout": 2,
                "command_timeout": TIMEOUT_SECONDS,
                "statement_cache_size": 512,
                "reset": keep_as_it_is,
            }
            return asyncpg.create_pool(url, min_size=0, max_size=size, server_settings=_SESSION | session, **options)

        writers, urgent = [
            await pool(size, idle_in_transaction_session_timeout=str(FROZEN_MS)) for size in (WRITERS, 1)
        ]
        # Or a plan that was made while the database was new and empty would go on scanning every run.
        return cls(writers, urgent, await pool(READERS), await pool(1, enable_seqscan="off"))

    async def write(self, work: Work[T], *, urgent: bool = False) -> T:
        needed: set[str] = set()
        for _ in range(ATTEMPTS):
            keys: set[str] = set()
            try:
                async with (
                    _connection(self._urgent if urgent else self._writers) as connection,
                    connection.transaction(),
                ):
                    transaction = _Transaction(connection, keys)
                    await transaction.lock(*needed)
                    return await work(transaction)
            except (_Contended, asyncpg.DeadlockDetectedError):
                needed |= keys
        raise Refusal.of("unavailable.busy")

    async def read(self, work: Work[T]) -> T:
        async with (
            _connection(self._readers) as connection,
            connection.transaction(isolation="repeatable_read", readonly=True),
        ):
            return await work(_Transaction(connection, None))

    async def append(self, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
        while True:
            try:
                async with _connection(self._journal) as connection:
                    status = await connection.execute(_APPEND, *zip(*rows, strict=True))
                    whole = status == f"INSERT 0 {len(rows)}"
                    return set() if whole else await refused_writers(_Transaction(connection, None), rows)
            except asyncpg.DeadlockDetectedError:
                continue

    async def close(self) -> None:
        for pool in (self._writers, self._urgent, self._readers, self._journal):
            pool.terminate()
        await asyncio.sleep(0)


@asynccontextmanager
async def _connection(pool: asyncpg.Pool) -> AsyncIterator[asyncpg.Connection]:
    try:
        async with pool.acquire() as connection:
            yield connection
    except _OUTAGES as error:
        raise StoreUnavailable.because(repr(error)) from error


async def connect(url: str) -> asyncpg.Connection:
    """Raises Refusal, without the address, which may hold a password."""
    try:
        return await asyncpg.connect(url, timeout=TIMEOUT_SECONDS)
    except (*_OUTAGES, asyncpg.PostgresError, ValueError) as error:
        if isinstance(error, ValueError):
            raise Refusal.of("bad_database.address") from None
        if str(error):
            raise Refusal.of("bad_database.connect", cause=str(error)) from None
        raise Refusal.of("bad_database.no_answer") from None


async def migrate_postgres(url: str) -> None:
    connection = await connect(url)
    try:
        # Held until this connection closes: of nodes that start together, one migrates and the rest wait.
        await connection.execute("SELECT pg_advisory_lock(hashtextextended('kabal schema', 0))")
        versioned = await connection.fetchval("SELECT to_regclass('alembic_version') IS NOT NULL")
        revision = await connection.fetchval("SELECT max(version_num) FROM alembic_version") if versioned else None
        if not is_current(revision, "The PostgreSQL database"):
            await _upgrade(url)
    finally:
        await connection.close()


async def _upgrade(url: str) -> None:
    from sqlalchemy import NullPool
    from sqlalchemy.exc import DBAPIError
    from sqlalchemy.ext.asyncio import create_async_engine

    engine = create_async_engine("postgresql+asyncpg://", async_creator=lambda: connect(url), poolclass=NullPool)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(upgrade)
    except DBAPIError as error:
        raise Refusal.of("bad_database.set_up", cause=str(error.orig)) from None
