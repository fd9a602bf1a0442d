"""The store on SQLite: one writer that commits everything waiting at once, and a few readers."""

import asyncio
import json
import re
import sqlite3
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, Self, TypeAlias, cast

import aiosqlite
from pydantic_core import to_json

from . import Db, JournalRow, Row, StoreUnavailable, T, Work
from .schema import migrate_sqlite

READERS: Final = 3
GROUP_SECONDS: Final = 0.004
"""How long one commit goes on gathering work. Moves that arrive meanwhile wait for the next."""

# One statement for the whole batch: with executemany, the database's thread would queue for the GIL
# behind the event loop once a row.
_APPEND: Final = """
    INSERT OR IGNORE INTO journal (run_id, seq, move, ms, home)
    SELECT runs.id, json_extract(value, '$[2]'), json_extract(value, '$[3]'),
           json_extract(value, '$[4]'), json_extract(value, '$[5]')
    FROM json_each(:rows) CROSS JOIN runs ON runs.id = json_extract(value, '$[0]')
    WHERE runs.epoch = json_extract(value, '$[1]') AND runs.outcome IS NULL"""

_Job: TypeAlias = tuple[Work[Any], asyncio.Future[Any]]


@lru_cache(maxsize=512)
def _translate(sql: str) -> tuple[str, list[str]]:
    return re.sub(r"IN :(\w+)", r"IN (SELECT value FROM json_each(:\1))", sql), re.findall(r"IN :(\w+)", sql)


class _Transaction(Db):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self.has_savepoint = False

    async def all(self, sql: str, /, **values: Any) -> Sequence[Row]:
        sql, lists = _translate(sql)
        for name in lists:
            values[name] = json.dumps(list(values[name]))
        if not sql.lstrip().startswith("SELECT"):
            await self._before_writing()
        return cast(Sequence[Row], await self.connection.execute_fetchall(sql, values))

    async def lock(self, *keys: str) -> None:
        """There is only one writer."""

    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            await self._before_writing()
            await self.connection.executemany(sql, rows)

    async def _before_writing(self) -> None:
        # Work shares its commit with other work, so a refusal must undo only its own writes.
        if not self.has_savepoint:
            await self.connection.execute_fetchall("SAVEPOINT work")
            self.has_savepoint = True


class SqliteStore:
    def __init__(self, writer: aiosqlite.Connection, readers: list[aiosqlite.Connection]) -> None:
        self._writer = writer
        self._connections = [*readers, writer]
        self._readers: asyncio.Queue[aiosqlite.Connection] = asyncio.Queue()
        for reader in readers:
            self._readers.put_nowait(reader)
        self._jobs: deque[_Job] = deque()
        self._writing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(migrate_sqlite, path)
        writer, *readers = [await _connect(path) for _ in range(1 + READERS)]
        return cls(writer, readers)

    async def write(self, work: Work[T]) -> T:
        return await self._submit(work, first=False)

    async def append(self, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
        async def work(db: Db) -> set[tuple[str, int]]:
            before = self._writer.total_changes
            await self._writer.execute_fetchall(_APPEND, {"rows": to_json(rows).decode()})
            if self._writer.total_changes - before == len(rows):
                return set()
            writers = {row[:2] for row in rows}
            live = await db.all(
                "SELECT id, epoch FROM runs WHERE id IN :ids AND outcome IS NULL",
                ids=[run for run, _ in writers],
            )
            return writers - {(run["id"], run["epoch"]) for run in live}

        return await self._submit(work, first=True)

    async def read(self, work: Work[T]) -> T:
        reader = await self._readers.get()
        try:
            await reader.execute_fetchall("BEGIN")
            return await work(_Transaction(reader))
        except sqlite3.Error as error:
            raise _explained(error) from error
        finally:
            with suppress(sqlite3.Error):
                await reader.rollback()
            self._readers.put_nowait(reader)

    async def close(self) -> None:
        if self._writing:
            await self._writing
        for connection in self._connections:
            await connection.close()

    def _submit(self, work: Work[T], *, first: bool) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        (self._jobs.appendleft if first else self._jobs.append)((work, done))
        self._writing = self._writing or asyncio.create_task(self._write_all())
        return done

    async def _write_all(self) -> None:
        while self._jobs:
            group = [self._jobs.popleft()]
            try:
                outcomes = await self._commit(group)
            except sqlite3.Error as error:
                with suppress(sqlite3.Error):
                    await self._writer.rollback()
                outcomes = [(None, _explained(error)) for _ in group]
            for (_, done), (result, failure) in zip(group, outcomes, strict=True):
                if not done.cancelled():
                    done.set_exception(failure) if failure else done.set_result(result)
        self._writing = None

    async def _commit(self, group: list[_Job]) -> list[tuple[Any, Exception | None]]:
        """Do the group's one job, and add more to it while there is time."""
        await self._writer.execute_fetchall("BEGIN IMMEDIATE")
        until = time.monotonic() + GROUP_SECONDS
        outcomes = [await self._attempt(group[0][0])]
        while self._jobs and time.monotonic() < until:
            group.append(self._jobs.popleft())
            outcomes.append(await self._attempt(group[-1][0]))
        await self._writer.commit()
        return outcomes

    async def _attempt(self, work: Work[T]) -> tuple[T | None, Exception | None]:
        transaction = _Transaction(self._writer)
        try:
            return await work(transaction), None
        except Exception as failure:
            if isinstance(failure, sqlite3.Error) and _is_outage(failure):
                raise
            if transaction.has_savepoint:
                await self._writer.execute_fetchall("ROLLBACK TO work")
            return None, failure


async def _connect(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=2, cached_statements=512)
    connection.row_factory = sqlite3.Row
    await connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
    return connection


def _is_outage(error: sqlite3.Error) -> bool:
    """Whether the database is at fault, rather than the query."""
    faulty_query = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in faulty_query


def _explained(error: sqlite3.Error) -> Exception:
    return StoreUnavailable(error) if _is_outage(error) else error
