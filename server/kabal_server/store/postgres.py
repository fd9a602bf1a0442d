"""The store on PostgreSQL, for a cluster.

Transactions are READ COMMITTED, and keep out of each other's way with advisory locks on the things that they
name. One that already holds a lock never waits for another: it starts again and takes them all in order, so
those locks cannot deadlock.
"""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Final, Self, cast

import asyncpg

from kabal_engine import Refusal
from kabal_server.core.database import Db, JournalRow, Row, StoreUnavailable, T, Work
from kabal_server.core.turns import Turns

from .common import PARAMETER, refused_writers
from .postgres_connections import FROZEN_SECONDS, Pool, SessionEnded
from .postgres_schema import migrate_postgres

WRITERS: Final = 6
READERS: Final = 4
ATTEMPTS: Final = 12

# `epoch` is in a unique index, so changing it conflicts with FOR KEY SHARE and nothing else about a run does.
# Whoever takes a run over thus waits for this insert, or this insert sees the new epoch and adds nothing.
# With a plain join, or with `outcome IS NULL`, a plan that was made while few runs were live goes through them all.
_APPEND: Final = """
    INSERT INTO journal (run_id, seq, move, ms, home)
    SELECT run_id, seq, move, batch.ms, home
    FROM unnest($1::text[], $2::bigint[], $3::int[], $4::text[], $5::int[], $6::int[])
        AS batch (run_id, epoch, seq, move, ms, home)
    CROSS JOIN LATERAL (SELECT FROM runs WHERE runs.id = run_id AND runs.epoch = batch.epoch
        AND coalesce(outcome, '') = '' FOR KEY SHARE) AS live
    ON CONFLICT DO NOTHING"""
# A node that freezes while it prepares a statement counts as active, so PostgreSQL's own timeout never ends it.
_END_FROZEN: Final = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE application_name = 'kabal' AND usename = user AND state = 'active' AND wait_event = 'ClientRead'
        AND state_change < now() - interval '{FROZEN_SECONDS} s'
        AND pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock')"""
_CASTS: Final[dict[type, str]] = {
    bool: "::boolean",
    int: "::bigint",
    float: "::float8",
    str: "::text",
}
_FEW: Final = "::text[]"
"""A short list is hidden in a subquery. A kept plan assumes ten, so PostgreSQL would plan anew each time for fewer."""


class _Contended(Exception):
    pass


def _casts(values: Row) -> tuple[tuple[str, str], ...]:
    return tuple((name, _CASTS.get(type(value)) or _cast_of_list(value)) for name, value in values.items())


def _cast_of_list(value: object) -> str:
    return _FEW if isinstance(value, list) and 0 < len(value) < 10 and isinstance(value[0], str) else ""


@lru_cache(maxsize=1024)
def _translate(sql: str, casts: tuple[tuple[str, str], ...]) -> tuple[str, list[str]]:
    """With numbered parameters, each cast to the type of its value; and their names in order."""
    names = list(dict.fromkeys(match["name"] for match in PARAMETER.finditer(sql) if match["name"]))
    cast_of = dict(casts)

    def numbered(match: re.Match[str]) -> str:
        if not (name := match["name"]):
            return match[0]
        parameter = f"${names.index(name) + 1}{cast_of[name]}"
        if cast_of[name] == _FEW:
            parameter = f"(SELECT {parameter}){_FEW}"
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

    async def tuples(self, sql: str, /, **values: Any) -> Sequence[Sequence[Any]]:
        return cast(Sequence[Sequence[Any]], await self.all(sql, **values))  # A record is indexed either way.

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
    def __init__(self, url: str) -> None:
        """Separate pools, so that neither a move nor a heartbeat ever waits for a connection."""
        # With scans allowed, a plan that was made while a table was small would go on scanning it as it grew.
        writing = {"idle_in_transaction_session_timeout": f"{FROZEN_SECONDS}s", "enable_seqscan": "off"}
        self._writers, self._urgent = Pool(url, WRITERS, **writing), Pool(url, 1, **writing)
        self._readers = Pool(url, READERS)
        self._journal = Pool(url, 1, enable_seqscan="off")
        self._pools = self._writers, self._urgent, self._readers, self._journal
        self._writing, self._reading = Turns(WRITERS), Turns(READERS)
        self._ending: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, url: str) -> Self:
        await migrate_postgres(url)
        store = cls(url)
        for pool in store._pools:
            await pool.open()
        return store

    async def write(self, work: Work[T], *, urgent: bool = False) -> T:
        if urgent:  # The heartbeat keeps its connection when new ones are refused, and must not say that all is well.
            await self._readers.check()
            return await self._write(self._urgent, work)
        async with self._writing.take():
            return await self._write(self._writers, work)

    async def _write(self, pool: Pool, work: Work[T]) -> T:
        needed: set[str] = set()
        ended_before = False
        for _ in range(ATTEMPTS):
            keys: set[str] = set()
            held_up = asyncio.get_running_loop().call_later(FROZEN_SECONDS + 0.5, self._held_up)
            try:
                async with pool.transaction() as connection:
                    transaction = _Transaction(connection, keys)
                    await transaction.lock(*needed)
                    return await work(transaction)
            except (_Contended, asyncpg.DeadlockDetectedError):
                needed |= keys
            except SessionEnded:  # One stall of this node is no reason to pause everyone's play.
                if ended_before:
                    raise
                ended_before = True
            finally:
                held_up.cancel()
        raise Refusal.of("unavailable.busy")

    def _held_up(self) -> None:
        if not self._ending or self._ending.done():
            self._ending = asyncio.create_task(self._end_frozen())

    async def _end_frozen(self) -> None:
        with suppress(StoreUnavailable):
            async with self._readers.connection() as connection:
                await connection.execute(_END_FROZEN)

    async def read(self, work: Work[T]) -> T:
        async with (
            self._reading.take(),
            self._readers.transaction(isolation="repeatable_read", readonly=True) as connection,
        ):
            return await work(_Transaction(connection, None))

    async def append(self, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
        while True:
            try:
                async with self._journal.connection() as connection:
                    status = await connection.execute(_APPEND, *zip(*rows, strict=True))
                    whole = status == f"INSERT 0 {len(rows)}"
                    return set() if whole else await refused_writers(_Transaction(connection, None), rows)
            except asyncpg.DeadlockDetectedError:
                continue

    async def close(self) -> None:
        if self._ending:
            self._ending.cancel()
        for pool in self._pools:
            pool.close()
        await asyncio.sleep(0)
