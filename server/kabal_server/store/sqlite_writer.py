"""SQLite's one writer, which takes what is waiting in fair turns, and commits many at once.

Moves wait behind transactions. Through aiosqlite each statement of one would wait for a turn of the event loop, so
this connection is on an executor, to which a whole group of transactions crosses once. That works because work
awaits nothing but its database.
"""

import asyncio
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, Final, NamedTuple, cast

from kabal_server.core.database import JournalRow, Row, StoreUnavailable, T, Work
from kabal_server.core.fair_queue import FairQueue, Lane
from kabal_server.core.turns import Bill, current_bill

from .common import refused_writers
from .sqlite_file import checkpoint, connect
from .sqlite_statements import SqliteDb, is_outage, outages

GROUP_SECONDS: Final = 0.003
"""A group takes no more work after this, because none of it is answered before the commit."""
LONG_SECONDS: Final = 0.01
"""After a job this long, the next job has a commit to itself, so that moves never wait for two in a row."""
ROWS_A_CHECKPOINT: Final = 5000
"""A row changes a few pages, so the write-ahead log stays at some tens of megabytes."""
ROWS_A_STATEMENT: Final = 512
_NO_ROW: Final = JournalRow("", 0, 0, "", 0, 0)
# On macOS, only fullfsync reaches the disk itself. The cache has room for a page of the journal for each live run.
_SET_UP: Final = """PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
    PRAGMA cache_size = -32768"""


@cache
def _appending(rows: int) -> str:
    """One statement for many moves: with executemany, this thread would queue for the GIL once a row."""
    return f"""INSERT OR IGNORE INTO journal (run_id, seq, move, ms, home)
        SELECT column1, column3, column4, column5, column6 FROM (VALUES {", ".join(["(?, ?, ?, ?, ?, ?)"] * rows)})
        CROSS JOIN runs ON runs.id = column1 WHERE runs.epoch = column2 AND runs.outcome IS NULL"""


class _Transaction(SqliteDb):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.has_savepoint = False

    def do(self, work: Work[T]) -> T:
        steps = work(self).__await__()
        try:
            while steps.send(None) is None:  # A pause for the event loop's sake, which this thread has no need of.
                pass
        except StopIteration as done:
            return cast(T, done.value)
        raise RuntimeError("Work in a transaction awaited something other than its database.")

    async def fetch(self, sql: str, parameters: list[Any]) -> list[sqlite3.Row]:
        if not sql.lstrip().startswith("SELECT"):
            self._before_writing()
        return self.connection.execute(sql, parameters).fetchall()

    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            self._before_writing()
            self.connection.executemany(sql, rows)

    def append(self, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
        added = 0
        for start in range(0, len(rows), ROWS_A_STATEMENT):
            # Padded to one of a few sizes, so that each size is compiled only once.
            some = rows[start : start + ROWS_A_STATEMENT]
            padding = [_NO_ROW] * (-len(some) % (32 if len(some) > 32 else 4))
            values = list(chain(*some, *padding))
            added += self.connection.execute(_appending(len(some) + len(padding)), values).rowcount
        return set() if added == len(rows) else self.do(partial(refused_writers, rows=rows))

    def _before_writing(self) -> None:
        # Work shares its commit with other work, so a refusal must undo only its own writes.
        if not self.has_savepoint:
            self.connection.execute("SAVEPOINT work")
            self.has_savepoint = True


class _Job(NamedTuple):
    do: Callable[[_Transaction], Any]
    done: asyncio.Future[Any]
    bill: Bill
    asked: float
    lane: Lane | None
    """None if it is urgent."""


class _Outcome(NamedTuple):
    result: Any = None
    failure: Exception | None = None
    seconds: float = 0


class Writer:
    def __init__(self, path: Path) -> None:
        """It reads the file, so it is made off the event loop."""
        self._connection, self._guard = connect(path), connect(path)
        self._checkpointed_at, self._closed = 0, False
        self._connection.executescript(_SET_UP)
        self._connection.row_factory = sqlite3.Row
        self._thread = ThreadPoolExecutor(1, "sqlite-writer")
        self._urgent: deque[_Job] = deque()
        self._jobs: FairQueue[_Job] = FairQueue()
        self._jobs_lock = threading.Lock()
        self._was_long = False
        self._writing: asyncio.Task[None] | None = None

    def submit(self, do: Callable[[_Transaction], T], *, first: bool) -> asyncio.Future[T]:
        if self._closed:
            raise StoreUnavailable("the store is closed")
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        bill = current_bill()
        job = _Job(do, done, bill, time.perf_counter(), None if first else bill.lane)
        with self._jobs_lock:
            self._urgent.append(job) if first else self._jobs.push(bill.lane, job)
        self._writing = self._writing or asyncio.create_task(self._write_all())
        return done

    async def close(self) -> None:
        self._closed = True
        if self._writing:
            await self._writing
        for connection in (self._guard, self._connection):
            await asyncio.get_running_loop().run_in_executor(self._thread, connection.close)
        self._thread.shutdown(wait=False)

    async def _write_all(self) -> None:
        while not self._closed and (self._urgent or self._jobs.ready):
            group: list[_Job] = []
            try:
                outcomes = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, group)
            except Exception as failure:
                # Those who wait are told, and the writer lives on for the rest.
                outcomes = [_Outcome(failure=failure)] * len(group)
            for job, outcome in zip(group, outcomes, strict=True):
                job.bill.queued += time.perf_counter() - job.asked - outcome.seconds
                if not job.done.cancelled():
                    job.done.set_exception(outcome.failure) if outcome.failure else job.done.set_result(outcome.result)
        self._writing = None

    def _commit(self, group: list[_Job]) -> list[_Outcome]:
        """On the thread: do one job, and more while there is time. Each is added to the group."""
        outcomes: list[_Outcome] = []
        until = 0 if self._was_long else time.perf_counter() + GROUP_SECONDS
        with outages():
            try:
                while (not group or time.perf_counter() < until) and (job := self._next()):
                    group.append(job)
                    outcomes.append(self._attempt(job))
                self._was_long = outcomes[-1].seconds > LONG_SECONDS
                # Pages that were changed and changed back would still be written, and waited for.
                if not all(outcome.failure for outcome in outcomes):
                    self._connection.commit()
                    self._checkpoint_if_due()
                return outcomes
            finally:
                self._connection.rollback()

    def _next(self) -> _Job | None:
        with self._jobs_lock:
            return self._urgent.popleft() if self._urgent else self._jobs.pop() if self._jobs.ready else None

    def _checkpoint_if_due(self) -> None:
        if self._connection.total_changes - self._checkpointed_at >= ROWS_A_CHECKPOINT:
            self._checkpointed_at = self._connection.total_changes
            with suppress(sqlite3.OperationalError):  # The commit stands, and the next checkpoint takes it too.
                checkpoint(self._connection, self._guard)

    def _attempt(self, job: _Job) -> _Outcome:
        transaction, result, failure, began = _Transaction(self._connection), None, None, time.perf_counter()
        try:
            if not self._connection.in_transaction:
                self._connection.execute("BEGIN IMMEDIATE")
                began = time.perf_counter()  # Waiting for another process's lock is not the job's doing.
            result = job.do(transaction)
        except Exception as error:
            if is_outage(error) or not self._connection.in_transaction:
                raise
            if transaction.has_savepoint:
                self._connection.execute("ROLLBACK TO work")
            failure = error
        finally:
            seconds = time.perf_counter() - began
            if job.lane:
                with self._jobs_lock:
                    self._jobs.done(job.lane, seconds)
        return _Outcome(result, failure, seconds)
