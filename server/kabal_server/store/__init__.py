"""The store: the one seam between the server and its database.

Queries are plain SQL with `:name` parameters, in the dialect that SQLite and PostgreSQL share. A list
may be passed as `IN :name`.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from kabal_engine import Refusal

T = TypeVar("T")
Row: TypeAlias = Mapping[str, Any]
JournalRow: TypeAlias = tuple[str, int, int, str, int, int]
"""Run, its writer's epoch, seq, move, milliseconds since the run began, cards on the foundations."""


class StoreUnavailable(Refusal):
    """The database cannot be reached or written. The cause is for the log, not for players."""

    def __init__(self, cause: object) -> None:
        super().__init__("unavailable", "The server cannot save anything just now. Try again shortly.")
        self.cause = str(cause)


class Db(ABC):
    """One open transaction."""

    @abstractmethod
    async def all(self, sql: str, /, **values: Any) -> Sequence[Row]: ...

    @abstractmethod
    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        """One statement for each set of values."""

    @abstractmethod
    async def lock(self, *keys: str) -> None:
        """Keep other writers away from these things until the transaction ends. Lock before reading."""

    async def one(self, sql: str, /, **values: Any) -> Row | None:
        rows = await self.all(sql, **values)
        return rows[0] if rows else None

    async def column(self, sql: str, /, **values: Any) -> list[Any]:
        return [row[next(iter(row.keys()))] for row in await self.all(sql, **values)]

    async def value(self, sql: str, /, **values: Any) -> Any:
        return next(iter(await self.column(sql, **values)), None)

    async def run(self, sql: str, /, **values: Any) -> None:
        await self.all(sql, **values)

    async def insert(self, table: str, /, **values: Any) -> None:
        await self.all(f"INSERT INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})", **values)


Work: TypeAlias = Callable[[Db], Awaitable[T]]
"""It may await nothing but its database, and may be run on another thread."""


async def refused_writers(db: Db, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
    """When a batch has not gone in whole: which runs and epochs were refused, rather than merely repeated."""
    writers = {row[:2] for row in rows}
    ids = [run for run, _ in writers]
    live = await db.all("SELECT id, epoch FROM runs WHERE id IN :ids AND outcome IS NULL", ids=ids)
    return writers - {(run["id"], run["epoch"]) for run in live}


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
