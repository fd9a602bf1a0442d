"""What a job may wait for in the store, and the SQL that finds its next deadline."""

from collections.abc import Sequence
from typing import NamedTuple

from .database import Db
from .writes import UNKNOWN


class Due(NamedTuple):
    """Rows that fall due `after_ms` after the time in a column, and stay so until the job has dealt with them."""

    column: str
    """As `table.column`. A name that ends in `_at` is play time, and in `_wall` a date. Any other is due while true."""
    where: str = "TRUE"
    """It may use `:wall`. If a row can come to match while its column is left as it is, name that `Change` too."""
    after_ms: int = 0
    never: int | None = None
    """A value, below all real ones, that stands for no deadline as NULL does."""

    @property
    def is_time(self) -> bool:
        return self.column.endswith(("_at", "_wall"))

    @property
    def query(self) -> str:
        table, column = self.column.split(".")
        if not self.is_time:
            return f"(SELECT 0 FROM {table} WHERE {column} AND {self.where} LIMIT 1)"
        counts = "IS NOT NULL" if self.never is None else f"> {self.never}"
        return f"(SELECT {column} FROM {table} WHERE {column} {counts} AND {self.where} ORDER BY {column} LIMIT 1)"

    def heeds(self, value: object) -> bool:
        return value not in (None, self.never) if self.is_time else bool(value)


class Change(NamedTuple):
    """A write to a `table.column`, or any write to a `table`."""

    column: str
    to: object = UNKNOWN

    def heeds(self, value: object) -> bool:
        return self.to in (UNKNOWN, value)


async def earliest(db: Db, deadlines: list[Due], wall: int) -> Sequence[int | None]:
    return (await db.tuples(f"SELECT {', '.join(due.query for due in deadlines)}", wall=wall))[0]
