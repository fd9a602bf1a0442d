"""Counts of a store's work, by statement. Other load on the machine cannot change them."""

import re
import sqlite3
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

STEPS_A_CALL = 100
POSTGRES_FLAGS = "--shared_preload_libraries=pg_stat_statements", "--pg_stat_statements.track_utility=off"
_BOOKKEEPING = "BEGIN", "COMMIT", "ROLLBACK", "SAVEPOINT", "PRAGMA", "--"
_VALUE = re.compile(r"'[^']*'|-?\b\d[\d.]*")


@dataclass
class Counts:
    statements: Counter = field(default_factory=Counter)
    work: Counter = field(default_factory=Counter)
    """The steps of SQLite's virtual machine, or the pages that PostgreSQL visits."""

    def __add__(self, other):
        return Counts(self.statements + other.statements, self.work + other.work)


class SqliteMeter:
    """It counts on every connection that this process opens from now on."""

    def __init__(self):
        self._ran = []
        sqlite3.connect = partial(self._connect, sqlite3.connect)

    def _connect(self, connect, *arguments, **options):
        connection, running = connect(*arguments, **options), ["", 0]

        def begin(sql):
            nonlocal running
            self._ran.append(running := [sql, 0])

        def step():
            running[1] += STEPS_A_CALL

        connection.set_trace_callback(begin)
        connection.set_progress_handler(step, STEPS_A_CALL)
        return connection

    def forget(self):
        self._ran = []

    def take(self):
        counts, ran, self._ran = Counts(), self._ran, []
        for sql, steps in ran:
            if not sql.lstrip().startswith(_BOOKKEEPING):
                counts.statements[shape := _VALUE.sub("?", sql)] += 1
                counts.work[shape] += steps
        return counts


class PostgresMeter:
    """It counts for every process, on a server that was started with `POSTGRES_FLAGS`."""

    def __init__(self, connection):
        self._connection = connection

    async def forget(self):
        await self._connection.execute("SELECT pg_stat_statements_reset()")

    async def take(self):
        counts = Counts()
        for sql, calls, pages in await self._connection.fetch(
            """SELECT query, calls, shared_blks_hit + shared_blks_read FROM pg_stat_statements
            WHERE query NOT LIKE '%pg_stat_statements%'"""
        ):
            counts.statements[sql] += calls
            counts.work[sql] += pages
        return counts
