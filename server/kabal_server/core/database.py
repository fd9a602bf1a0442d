"""What the features may assume of any store.

Queries are plain SQL with `:name` parameters, in the dialect that SQLite and PostgreSQL share. A list may be
passed as `IN :name` or `NOT IN :name`. A query names its columns, so that a later release can add more.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, Final, NamedTuple, Protocol, TypeAlias, TypeVar

T = TypeVar("T")
Row: TypeAlias = Mapping[str, Any]
ROWS_A_TURN: Final = 200


class JournalRow(NamedTuple):
    """A move that is to be saved."""

    run_id: str
    epoch: int
    """Of the connection that made it."""
    seq: int
    move: str
    ms: int
    """Since the run began."""
    home: int
    """Cards on the foundations after it."""


class StoreUnavailable(Exception):
    """The database cannot be reached or written. Unlike after a refusal, what was asked may have been done."""

    def __init__(self, cause: object) -> None:
        super().__init__(cause)
        self.cause = str(cause)
        """For the log. Players are told only `unavailable`."""


async def each_made(make: Callable[[Any], T], rows: Sequence[Any]) -> list[T]:
    """A read runs on the event loop, so one with many rows lets moves in between them."""
    made = list(map(make, rows[:ROWS_A_TURN]))
    while len(made) < len(rows):
        await asyncio.sleep(0)
        made += map(make, rows[len(made) : len(made) + ROWS_A_TURN])
    return made


def columns_of(row_type: Any) -> str:
    """The columns to select for a dataclass whose fields are named after them."""
    return ", ".join(field.name for field in fields(row_type))


class Db(ABC):
    """One open transaction in the database."""

    @abstractmethod
    async def all(self, sql: str, /, **values: Any) -> Sequence[Row]: ...

    @abstractmethod
    async def tuples(self, sql: str, /, **values: Any) -> Sequence[Sequence[Any]]:
        """The rows without the names of their columns, which is quicker."""

    @abstractmethod
    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        """One statement for each set of values."""

    @abstractmethod
    async def lock(self, *keys: str) -> None:
        """Keep other writers away from these things until the transaction ends. Lock before reading."""

    async def rows(self, row_type: Callable[..., T], sql: str, /, **values: Any) -> list[T]:
        """Each row's columns are given to `row_type` by name."""
        return await each_made(lambda row: row_type(**row), await self.all(sql, **values))

    async def row(self, row_type: Callable[..., T], sql: str, /, **values: Any) -> T | None:
        rows = await self.all(sql, **values)
        return row_type(**rows[0]) if rows else None

    async def only(self, row_type: Callable[..., T], sql: str, /, **values: Any) -> T:
        """For a query that must give exactly one row."""
        (row,) = await self.all(sql, **values)
        return row_type(**row)

    async def exists(self, sql: str, /, **values: Any) -> bool:
        return bool(await self.tuples(sql, **values))

    async def column(self, sql: str, /, **values: Any) -> list[Any]:
        return [row[0] for row in await self.tuples(sql, **values)]

    async def value(self, sql: str, /, **values: Any) -> Any:
        rows = await self.tuples(sql, **values)
        return rows[0][0] if rows else None

    async def run(self, sql: str, /, **values: Any) -> None:
        await self.tuples(sql, **values)

    async def insert(self, table: str, /, **values: Any) -> None:
        await self.tuples(_inserting(table, *values), **values)


@cache
def _inserting(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


Work: TypeAlias = Callable[[Db], Awaitable[T]]
"""Work that writes may await nothing but its database and `asyncio.sleep(0)`, and may be run on another thread.

Work that reads runs on the event loop, so it gives a long calculation to a thread.
"""


class Store(Protocol):
    """Each method raises StoreUnavailable when the database fails."""

    async def write(self, work: Work[T], *, urgent: bool = False) -> T:
        """Do the work atomically, and return once it is durable. It may be run more than once.

        Urgent work does not wait behind the rest.
        """

    async def read(self, work: Work[T]) -> T:
        """Do the work on one snapshot, holding up no writer."""

    async def append(self, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
        """Make moves durable. Returns the runs and epochs refused, for having ended or changed hands."""

    async def close(self) -> None: ...
