"""The store on SQLite: one writer that commits everything waiting at once, and a few readers.

Crossing to a connection's thread costs far more than a statement does, so a whole transaction crosses once and
runs there. That works because work awaits nothing but its database.
"""

import asyncio
import json
import re
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, Final, NamedTuple, Self, TypeAlias, cast

from kabal_server.core.database import Db, JournalRow, Row, StoreUnavailable, T, Work

from .common import PARAMETER, refused_writers
from .schema import migrate_sqlite
from .sqlite_file import writers_lock
from .sqlite_thread import ConnectionThread, Turn, settle

READERS: Final = 3
ROWS_A_STATEMENT: Final = 512
_NO_ROW: Final = JournalRow("", 0, 0, "", 0, 0)

_Job: TypeAlias = tuple[Callable[["_Transaction"], Any], asyncio.Future[Any]]
_Outcome: TypeAlias = tuple[Any, Exception | None]


class _Statement(NamedTuple):
    sql: str
    parameters: list[str]
    """The name for each `?`, which is quicker to bind than a name."""
    lists: set[str]
    writes: bool
    columns: list[str]
    """Those of its rows, once it has given any."""


@lru_cache(maxsize=1024)
def _translate(sql: str) -> _Statement:
    def unnamed(match: re.Match[str]) -> str:
        if match["listed"]:
            return f"{match['negated'] or ''}IN (SELECT value FROM json_each(?))"
        return "?" if match["name"] else match[0]

    named = [match for match in PARAMETER.finditer(sql) if match["name"]]
    lists = {match["name"] for match in named if match["listed"]}
    writes = not sql.lstrip().startswith("SELECT")
    return _Statement(PARAMETER.sub(unnamed, sql), [match["name"] for match in named], lists, writes, [])


@cache
def _appending(rows: int) -> str:
    """One statement for many moves: with executemany, this thread would queue for the GIL once a row."""
    return f"""INSERT OR IGNORE INTO journal (run_id, seq, move, ms, home)
        SELECT column1, column3, column4, column5, column6 FROM (VALUES {", ".join(["(?, ?, ?, ?, ?, ?)"] * rows)})
        CROSS JOIN runs ON runs.id = column1 WHERE runs.epoch = column2 AND runs.outcome IS NULL"""


class _Transaction(Db):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.has_savepoint = False

    def do(self, work: Work[T]) -> T:
        try:
            work(self).__await__().send(None)
        except StopIteration as done:
            return cast(T, done.value)
        raise RuntimeError("Work in a transaction awaited something other than its database.")

    async def all(self, sql: str, /, **values: Any) -> Sequence[Row]:
        cursor = self._execute(statement := _translate(sql), values)
        if not (rows := cursor.fetchall()):
            return rows
        if not (names := statement.columns):
            names[:] = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=False)) for row in rows]

    async def tuples(self, sql: str, /, **values: Any) -> Sequence[Sequence[Any]]:
        return self._execute(_translate(sql), values).fetchall()

    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            self._before_writing()
            self.connection.executemany(sql, rows)

    async def lock(self, *keys: str) -> None:
        """There is only one writer."""

    def append(self, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
        added = 0
        for start in range(0, len(rows), ROWS_A_STATEMENT):
            # Padded to one of a few sizes, so that each size is compiled only once.
            some = rows[start : start + ROWS_A_STATEMENT]
            padding = [_NO_ROW] * (-len(some) % (32 if len(some) > 32 else 4))
            values = list(chain(*some, *padding))
            added += self.connection.execute(_appending(len(some) + len(padding)), values).rowcount
        return set() if added == len(rows) else self.do(partial(refused_writers, rows=rows))

    def _execute(self, statement: _Statement, values: dict[str, Any]) -> sqlite3.Cursor:
        for name in statement.lists:
            values[name] = json.dumps(list(values[name]))
        if statement.writes:
            self._before_writing()
        return self.connection.execute(statement.sql, [values[name] for name in statement.parameters])

    def _before_writing(self) -> None:
        # Work shares its commit with other work, so a refusal must undo only its own writes.
        if not self.has_savepoint:
            self.connection.execute("SAVEPOINT work")
            self.has_savepoint = True


class SqliteStore:
    def __init__(self, writer: ConnectionThread, readers: list[ConnectionThread], path: Path) -> None:
        self._writer, self._writers_lock = writer, writers_lock(path)
        self._connections = [*readers, writer]
        self._idle_readers = readers
        self._reads: deque[tuple[Work[Any], asyncio.Future[Any]]] = deque()
        self._reads_due = False
        self._jobs: deque[_Job] = deque()
        self._writing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(migrate_sqlite, path)
        writer, *readers = [await ConnectionThread.open(path) for _ in range(1 + READERS)]
        # Room for the journal, whose every live run has a page that each of its moves rewrites.
        await writer.call(lambda connection: connection.execute("PRAGMA cache_size = -32768").fetchall())
        return cls(writer, readers, path)

    async def write(self, work: Work[T], *, urgent: bool = False) -> T:
        return await self._submit(lambda transaction: transaction.do(work), first=urgent)

    async def append(self, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
        return await self._submit(lambda transaction: transaction.append(rows), first=True)

    async def read(self, work: Work[T]) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._reads.append((work, done))
        self._read_soon()
        return await done

    async def close(self) -> None:
        self._jobs.clear()
        self._reads.clear()
        if self._writing:
            await self._writing
        for connection in self._connections:
            await connection.close()

    def _read_soon(self) -> None:
        """All that is asked for in one pass of the event loop crosses to a reader together."""
        if self._reads and self._idle_readers and not self._reads_due:
            self._reads_due = True
            asyncio.get_running_loop().call_soon(self._start_reader)

    def _start_reader(self) -> None:
        self._reads_due = False
        if self._reads:
            reader = self._idle_readers.pop()
            reader.give_turn(partial(self._read_some, reader)).add_done_callback(lambda _: self._free(reader))
            self._read_soon()  # Another takes what is left, so that a slow read holds up none.

    def _free(self, reader: ConnectionThread) -> None:
        self._idle_readers.append(reader)
        self._read_soon()

    def _read_some(self, reader: ConnectionThread, turn: Turn, _: sqlite3.Connection) -> None:
        with suppress(IndexError):
            while True:
                work, done = self._reads.popleft()
                reader.answer(partial(_read, work), done)
                if not turn.has_time:
                    break
        turn.end()

    def _submit(self, job: Callable[[_Transaction], T], *, first: bool) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        (self._jobs.appendleft if first else self._jobs.append)((job, done))
        self._writing = self._writing or asyncio.create_task(self._write_all())
        return done

    async def _write_all(self) -> None:
        while self._jobs:
            group = [self._jobs.popleft()]
            try:
                outcomes = await self._writer.give_turn(partial(self._commit_alone, group))
            except Exception as unforeseen:
                # Those who wait are told, and the writer lives on for the rest.
                outcomes = [(None, unforeseen)] * len(group)
            for (_, done), outcome in zip(group, outcomes, strict=True):
                settle(done, *outcome)
        self._writing = None

    def _commit_alone(self, group: list[_Job], turn: Turn, connection: sqlite3.Connection) -> list[_Outcome]:
        try:
            with self._writers_lock:
                return self._commit(group, turn, connection)
        except OSError as error:
            raise StoreUnavailable.because(error) from error

    def _commit(self, group: list[_Job], turn: Turn, connection: sqlite3.Connection) -> list[_Outcome]:
        """Do the group's one job, and add more to it while there is time."""
        try:
            connection.execute("BEGIN IMMEDIATE")
            outcomes = [_attempt(group[0], connection)]
            with suppress(IndexError):
                while turn.has_time:
                    group.append(self._jobs.popleft())
                    outcomes.append(_attempt(group[-1], connection))
            turn.end()
            # Pages that were changed and changed back would still be written, and waited for.
            connection.rollback() if all(failure for _, failure in outcomes) else connection.commit()
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                connection.rollback()
            return [(None, _explained(error)) for _ in group]
        return outcomes


def _attempt(job: _Job, connection: sqlite3.Connection) -> _Outcome:
    transaction = _Transaction(connection)
    try:
        return job[0](transaction), None
    except Exception as failure:
        if isinstance(failure, sqlite3.Error) and _is_outage(failure):
            raise
        if transaction.has_savepoint:
            connection.execute("ROLLBACK TO work")
        return None, failure


def _read(work: Work[T], connection: sqlite3.Connection) -> T:
    try:
        connection.execute("BEGIN")
        return _Transaction(connection).do(work)
    except sqlite3.Error as error:
        raise _explained(error) from error
    finally:
        with suppress(sqlite3.Error):
            connection.rollback()


def _is_outage(error: sqlite3.Error) -> bool:
    """Whether the database is at fault, rather than the query."""
    faulty_query = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in faulty_query


def _explained(error: sqlite3.Error) -> Exception:
    return StoreUnavailable.because(error) if _is_outage(error) else error
