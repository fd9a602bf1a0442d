"""Other processes on a server's SQLite file."""

import asyncio
import gzip
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock, Timeout

from kabal_server.core.database import StoreUnavailable
from kabal_server.store import schema, sqlite_file
from kabal_server.store.sqlite import SqliteStore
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


async def test_on_an_older_sqlite_no_other_process_writes_until_a_commit_has_checkpointed(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "CHECKPOINTS_SAFELY", (99,))
    monkeypatch.setattr(sqlite_file, "BUSY_SECONDS", 0.05)
    other, shut_out = FileLock(tmp_path / "writer.lock", blocking=False), []

    class Connection(sqlite3.Connection):
        def commit(self):
            super().commit()
            with pytest.raises(Timeout):
                other.acquire()
            shut_out.append(True)

    await asyncio.to_thread(schema.migrate_sqlite, tmp_path / "db")
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *path, **options: connect(*path, **options, factory=Connection))
    store = await SqliteStore.open(tmp_path / "db")
    with other, pytest.raises(StoreUnavailable):
        await store.write(lambda db: db.insert("secrets", name="early", value=""))
    await store.write(lambda db: db.insert("secrets", name="in turn", value=""))
    assert (shut_out, await store.read(lambda db: db.column("SELECT name FROM secrets"))) == ([True], ["in turn"])
    await store.close()


def test_a_backup_is_not_saved_in_a_file_called_dash(old_database, shell):
    assert "standard output" in shell.run("admin", "backup", "-", "--data", "old").stderr
    assert not (shell.folder / "-").exists()
