"""The features' SQL, as SQLite takes it."""

import json
import re
import sqlite3
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from kabal_server.core.database import Db, Row, StoreUnavailable, each_made

from .common import PARAMETER


class _Statement(NamedTuple):
    sql: str
    parameters: list[str]
    """The name for each `?`, which is quicker to bind than a name."""
    lists: set[str]


@lru_cache(maxsize=1024)
def _translate(sql: str) -> _Statement:
    def unnamed(match: re.Match[str]) -> str:
        if match["listed"]:
            return f"{match['negated'] or ''}IN (SELECT value FROM json_each(?))"
        return "?" if match["name"] else match[0]

    named = [match for match in PARAMETER.finditer(sql) if match["name"]]
    lists = {match["name"] for match in named if match["listed"]}
    return _Statement(PARAMETER.sub(unnamed, sql), [match["name"] for match in named], lists)


class SqliteDb(Db):
    @abstractmethod
    async def fetch(self, sql: str, parameters: list[Any]) -> list[sqlite3.Row]: ...

    async def all(self, sql: str, /, **values: Any) -> Sequence[Row]:
        rows = await self.tuples(sql, **values)
        names = rows[0].keys() if rows else []
        return await each_made(lambda row: dict(zip(names, row, strict=True)), rows)

    async def tuples(self, sql: str, /, **values: Any) -> list[sqlite3.Row]:
        statement = _translate(sql)
        for name in statement.lists:
            values[name] = json.dumps(list(values[name]))
        return await self.fetch(statement.sql, [values[name] for name in statement.parameters])

    async def lock(self, *keys: str) -> None:
        """There is only one writer."""


def is_outage(error: Exception) -> bool:
    """Whether the database is at fault, rather than the query."""
    faulty_query = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in faulty_query


@contextmanager
def outages() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if is_outage(error):
            raise StoreUnavailable(error) from error
        raise
