"""Which tables a commit has written, so that no code has to announce a deadline."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from .database import Db, Row, Store, T, Work


@lru_cache(maxsize=1024)
def _tables_written(sql: str) -> list[str]:
    """A word that is no table, as after an upsert's UPDATE, does no harm."""
    return re.findall(r"\b(?:INTO|UPDATE|DELETE\s+FROM)\s+(\w+)", sql)


class _WatchedDb(Db):
    def __init__(self, db: Db, written: set[str]) -> None:
        self._db, self._written = db, written

    async def all(self, sql: str, /, **values: Any) -> Sequence[Row]:
        self._written.update(_tables_written(sql))
        return await self._db.all(sql, **values)

    async def tuples(self, sql: str, /, **values: Any) -> Sequence[Sequence[Any]]:
        self._written.update(_tables_written(sql))
        return await self._db.tuples(sql, **values)

    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        self._written.update(_tables_written(sql))
        await self._db.many(sql, rows)

    async def lock(self, *keys: str) -> None:
        await self._db.lock(*keys)


class WatchedStore:
    def __init__(self, store: Store, on_commit: Callable[[set[str]], None]) -> None:
        self.unwatched, self._on_commit = store, on_commit
        self.read, self.append, self.close = store.read, store.append, store.close

    async def write(self, work: Work[T], **options: Any) -> T:
        written: set[str] = set()
        result = await self.unwatched.write(lambda db: work(_WatchedDb(db, written)), **options)
        self._on_commit(written)
        return result
