"""What a job may wait for in the store, and the SQL that finds its next deadline."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .database import Db


class Due(NamedTuple):
    """Rows that fall due, and stay so until the job has dealt with them."""

    what: str
    """A `table.column` of dates, if it ends in `_wall`, or of play time. The rows of a bare `table` are due at once."""
    where: str = "TRUE"
    """It may use `:wall`, and the tables of its subqueries are watched too. Give it an index: it is often asked."""
    after_ms: int = 0

    @property
    def query(self) -> str:
        table, _, column = self.what.partition(".")
        order = column and f"AND {column} IS NOT NULL ORDER BY {column}"
        return f"(SELECT {column or 0} FROM {table} WHERE {self.where} {order} LIMIT 1)"

    @property
    def tables(self) -> list[str]:
        return re.findall(r"\b(?:FROM|JOIN)\s+(\w+)", self.query)


class Change(NamedTuple):
    """Any write to a table."""

    table: str


async def earliest(db: Db, deadlines: list[Due], wall: int) -> Sequence[int | None]:
    return (await db.tuples(f"SELECT {', '.join(due.query for due in deadlines)}", wall=wall))[0]
