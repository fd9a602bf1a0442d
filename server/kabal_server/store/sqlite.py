"""The store on SQLite: a few readers through aiosqlite, and one writer."""

import asyncio
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, Self, cast

import aiosqlite

from kabal_server.core.database import JournalRow, Row, StoreUnavailable, T, Work
from kabal_server.core.turns import Turns

from .schema import migrate_sqlite
from .sqlite_file import IN_MEMORY, connection_options
from .sqlite_statements import SqliteDb, outages
from .sqlite_writer import Writer

READERS: Final = 4


class _Reader(SqliteDb):
    """Between reads it is in a transaction that has read nothing, and so holds no snapshot yet."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection: aiosqlite.Connection | None = connection

    @property
    def connection(self) -> aiosqlite.Connection:
        if self._connection is None:  # A timer may start a read as the server stops.
            raise StoreUnavailable("the store is closed")
        return self._connection

    @classmethod
    async def open(cls, path: Path) -> Self:
        connection = await aiosqlite.connect(path, **connection_options())
        connection.row_factory = sqlite3.Row
        await connection.executescript(f"{IN_MEMORY}; PRAGMA query_only = ON; BEGIN")
        return cls(connection)

    async def fetch(self, sql: str, parameters: list[Any]) -> list[sqlite3.Row]:
        return cast(list[sqlite3.Row], await self.connection.execute_fetchall(sql, parameters))

    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        raise TypeError("A reader cannot write.")

    async def let_go(self) -> None:
        """A script first ends the open transaction, so this crosses to the thread only once."""
        await self.connection.executescript("BEGIN")

    async def close(self) -> None:
        connection, self._connection = self.connection, None
        await connection.close()


class SqliteStore:
    def __init__(self, writer: Writer, readers: list[_Reader]) -> None:
        self._writer, self._readers = writer, readers
        self._idle, self._turns = list(readers), Turns(len(readers))

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(migrate_sqlite, path)
        return cls(await asyncio.to_thread(Writer, path), [await _Reader.open(path) for _ in range(READERS)])

    async def write(self, work: Work[T], *, urgent: bool = False) -> T:
        return await self._writer.submit(lambda transaction: transaction.do(work), first=urgent)

    async def append(self, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
        return await self._writer.submit(lambda transaction: transaction.append(rows), first=True)

    async def read(self, work: Work[T]) -> T:
        async with self._turns.take():
            reader = self._idle.pop()
            try:
                with outages():
                    try:
                        return await work(reader)
                    finally:
                        await reader.let_go()
            finally:
                self._idle.append(reader)

    async def close(self) -> None:
        await asyncio.gather(self._writer.close(), *(reader.close() for reader in self._readers))
