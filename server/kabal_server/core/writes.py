"""Which columns a commit has written, read from its statements, so that no code has to announce a deadline."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Final

from .database import Db, Row, Store, T, Work

UNKNOWN: Final[Any] = object()
"""The value of a column that was set to an expression."""

_WRITE: Final = re.compile(r"\b(?:INTO|(?<!DO )(?<!FOR )UPDATE|DELETE\sFROM)\s(\w+)")
_INSERTED: Final = re.compile(r" ?\(([^)]*)\) (?:VALUES \((.*))?")
_SET: Final = re.compile(r"\bSET (?=(.*))")
_TOKEN: Final = re.compile(r"'[^']*'|[(),]|[^\s(),']+")
_LITERALS: Final = {"NULL": None, "TRUE": True, "FALSE": False}


def written(sql: str, values: Row, wanted: frozenset[str]) -> Iterator[tuple[str, Any]]:
    """Each of the wanted tables and `table.column`s that the statement may change, with the new value."""
    for name, term in _assignments(sql, wanted):
        if term.startswith(":"):
            yield name, values.get(term[1:], UNKNOWN)
        else:
            yield name, term[1:-1] if re.fullmatch("'[^']*'", term) else _LITERALS.get(term, UNKNOWN)


@lru_cache(maxsize=1024)
def _assignments(sql: str, wanted: frozenset[str]) -> list[tuple[str, str]]:
    found, parts = [], _WRITE.split(" ".join(sql.split()))
    for table, rest in zip(parts[1::2], parts[2::2], strict=True):
        pairs: list[tuple[str, str]] = []
        if inserted := _INSERTED.match(rest):
            columns = _items(inserted[1])
            one_row = inserted[2] and not re.search(r"\), ?\(", inserted[2])
            pairs += zip(columns, _items(inserted[2]) if one_row else [""] * len(columns), strict=True)
        for item in (item for listed in _SET.findall(rest) for item in _items(listed)):
            columns_text, _, term = item.partition("=")
            pairs += [(column, term.strip()) for column in re.findall(r"\w+", columns_text)]
        found += [(table, ""), *((f"{table}.{column}", term) for column, term in pairs)]
    return [it for it in found if it[0] in wanted]


def _items(listed: str) -> list[str]:
    """Of the list with which the text begins."""
    items, depth = [""], 0
    for token in _TOKEN.findall(listed):
        depth += (token == "(") - (token == ")")
        if depth < 0 or (depth == 0 and token in ("WHERE", "RETURNING")):
            break
        if depth == 0 and token == ",":
            items.append("")
        else:
            items[-1] += f" {token}"
    return [item.strip() for item in items]


class _RecordingDb(Db):
    def __init__(self, db: Db) -> None:
        self._db = db
        self.statements: list[tuple[str, Row]] = []

    async def all(self, sql: str, /, **values: Any) -> Sequence[Row]:
        self.statements.append((sql, values))
        return await self._db.all(sql, **values)

    async def tuples(self, sql: str, /, **values: Any) -> Sequence[Sequence[Any]]:
        self.statements.append((sql, values))
        return await self._db.tuples(sql, **values)

    async def many(self, sql: str, rows: Sequence[Row]) -> None:
        self.statements += [(sql, row) for row in rows]
        await self._db.many(sql, rows)

    async def lock(self, *keys: str) -> None:
        await self._db.lock(*keys)


class WatchedStore:
    """A store that reports each commit's statements."""

    def __init__(self, store: Store, on_commit: Callable[[list[tuple[str, Row]]], None]) -> None:
        self.unwatched, self._on_commit = store, on_commit
        self.read, self.append, self.close = store.read, store.append, store.close

    async def write(self, work: Work[T], **options: Any) -> T:
        async def recorded(db: Db) -> tuple[T, _RecordingDb]:
            recording = _RecordingDb(db)
            return await work(recording), recording

        result, recording = await self.unwatched.write(recorded, **options)
        self._on_commit(recording.statements)
        return result
