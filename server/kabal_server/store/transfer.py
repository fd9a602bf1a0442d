"""Moves a SQLite server's data to PostgreSQL: all of it, or none."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Final

import asyncpg

from kabal_engine import Refusal

from .postgres_connections import connect
from .postgres_schema import migrate_postgres
from .schema import migrate_sqlite
from .sqlite_file import claim_folder, existing_database

BATCH: Final = 5000


async def move_to_postgres(data: Path, url: str, on_progress: Callable[[int, int], object]) -> dict[str, int]:
    """Returns the rows in each table. The server must be stopped, or it would answer moves that are left behind."""
    path = existing_database(data)
    with claim_folder(data):
        migrate_sqlite(path)
        await migrate_postgres(url)
        target = await connect(url)
        try:
            with closing(sqlite3.connect(path)) as source:
                async with target.transaction():
                    return await _copy(source, target, on_progress)
        except asyncpg.PostgresError as error:
            raise Refusal.of("bad_database.not_moved", cause=str(error)) from None
        finally:
            await target.close()


async def _copy(
    source: sqlite3.Connection, target: asyncpg.Connection, on_progress: Callable[[int, int], object]
) -> dict[str, int]:
    sizes = {table: source.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in _tables(source)}
    await target.execute(f"LOCK TABLE {', '.join(sizes)}")
    done = 0
    for table in sizes:
        if await target.fetchval(f"SELECT EXISTS (SELECT 1 FROM {table})"):
            raise Refusal.of("bad_database.used")
        declared = {name: kind for _, name, kind, *_ in source.execute(f"PRAGMA table_info({table})")}
        flags = [kind == "BOOLEAN" for kind in declared.values()]
        cursor = source.execute(f"SELECT {', '.join(declared)} FROM {table}")
        while rows := cursor.fetchmany(BATCH):
            records = [
                [bool(it) if flag and it is not None else it for it, flag in zip(row, flags, strict=True)]
                for row in rows
            ]
            await target.copy_records_to_table(table, records=records, columns=list(declared))
            on_progress(done := done + len(rows), sum(sizes.values()))
    await target.execute("ANALYZE")
    return sizes


def _tables(source: sqlite3.Connection) -> list[str]:
    """Each after those that it refers to."""
    listed = (
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'alembic_version'"
    )
    needs = {
        table: {key[2] for key in source.execute(f"PRAGMA foreign_key_list({table})")}
        for (table,) in source.execute(listed).fetchall()
    }
    return list(TopologicalSorter(needs).static_order())
