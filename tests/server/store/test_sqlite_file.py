"""Other processes on a server's SQLite file."""

import asyncio
import gzip
import sqlite3
from contextlib import closing

import pytest

from kabal_server.core.database import StoreUnavailable
from kabal_server.store import schema, sqlite_file
from kabal_server.store.sqlite import SqliteStore
from kabal_server.store.sqlite_writer import ROWS_A_CHECKPOINT
from tests.support.wire import RELEASES


@pytest.fixture
def old_database(tmp_path):
    (path := tmp_path / "old" / sqlite_file.DATABASE).parent.mkdir()
    path.write_bytes(gzip.decompress((RELEASES[0] / "kabal.sqlite3.gz").read_bytes()))
    return path


def test_a_large_migration_needs_no_temporary_file(old_database, shell, tmp_path):
    with closing(sqlite3.connect(old_database)) as db, db:
        entry = db.execute("SELECT player_id, run_id FROM entries WHERE run_id IS NOT NULL").fetchone()
        db.executemany("INSERT INTO entries VALUES (?, ?, 0, ?)", ((f"board {n}", *entry) for n in range(160_000)))
    (temporary := tmp_path / "temporary").mkdir()
    untouched = temporary.stat().st_mtime_ns  # SQLite removes its file at once, so only this shows it.
    assert shell.run("admin", "moderators", "--data", "old", SQLITE_TMPDIR=str(temporary)).returncode == 0
    assert (schema.check_sqlite(old_database), temporary.stat().st_mtime_ns) == (schema.revisions()[-1], untouched)


def test_a_command_does_not_migrate_under_a_server_of_an_older_release(old_database, shell):
    with sqlite_file.claim_folder(old_database.parent):
        assert "older release is running" in shell.run("admin", "moderators", "--data", "old").stderr
    assert schema.check_sqlite(old_database) == "v001"


async def test_no_other_process_can_write_during_a_checkpoint_and_the_log_stays_small(tmp_path, monkeypatch):
    await asyncio.to_thread(schema.migrate_sqlite, path := tmp_path / "db")
    connect, during = sqlite3.connect, []

    class Connection(sqlite3.Connection):
        def execute(self, sql, *values):
            if "wal_checkpoint" in sql:
                with closing(connect(path, timeout=0)) as other, pytest.raises(sqlite3.OperationalError) as refusal:
                    other.execute("BEGIN IMMEDIATE")
                during.append(str(refusal.value))
            return super().execute(sql, *values)

    monkeypatch.setattr(sqlite3, "connect", lambda *path, **options: connect(*path, **options, factory=Connection))
    store, sizes = await SqliteStore.open(path), []
    assert await store.write(lambda db: db.value("PRAGMA wal_autocheckpoint")) == 0
    for batch in range(6):
        rows = [{"name": f"{batch} {number:04}", "value": "x" * 100} for number in range(ROWS_A_CHECKPOINT)]
        await store.write(lambda db, rows=rows: db.many("INSERT INTO secrets VALUES (:name, :value)", rows))
        sizes.append(path.with_name("db-wal").stat().st_size)
    assert (during, sizes[-1] < 2 * sizes[0]) == (["database is locked"] * 6, True)
    await store.close()


def test_a_backup_is_not_saved_in_a_file_called_dash(old_database, shell):
    assert "standard output" in shell.run("admin", "backup", "-", "--data", "old").stderr
    assert not (shell.folder / "-").exists()


async def test_work_that_comes_after_the_store_has_closed_meets_an_outage(tmp_path):
    store = await SqliteStore.open(tmp_path / "db")
    await store.close()
    for late in (store.read, store.write):
        with pytest.raises(StoreUnavailable):
            await late(lambda db: db.value("SELECT 1"))
