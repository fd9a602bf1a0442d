"""A server's SQLite file: where it is, how it is opened, and which process may write to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from filelock import FileLock, Timeout

from kabal_engine import Refusal

DATABASE: Final = "kabal.sqlite3"
BUSY_SECONDS: Final = 2
IN_MEMORY: Final = "PRAGMA temp_store = MEMORY"
"""A container's root may be read-only, which leaves a large sort or a savepoint nowhere to put a temporary file."""


def connection_options() -> dict[str, Any]:
    """It begins no transaction unasked, and may be handed to another thread."""
    return {"isolation_level": None, "timeout": BUSY_SECONDS, "cached_statements": 512, "check_same_thread": False}


def connect(path: Path) -> sqlite3.Connection:
    connection: sqlite3.Connection = sqlite3.connect(path, **connection_options())
    connection.executescript(f"{IN_MEMORY}; PRAGMA wal_autocheckpoint = 0")  # See `checkpoint`.
    return connection


def checkpoint(connection: sqlite3.Connection, guard: sqlite3.Connection) -> None:
    """Copy the write-ahead log into the file, while `guard` keeps every writer out.

    SQLite's own checkpoints let others write meanwhile. Before 3.51.3 that can lose a commit which another process,
    such as `kabal admin`, makes just then.
    """
    guard.execute("BEGIN IMMEDIATE")
    try:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    finally:
        guard.rollback()


@contextmanager
def claim_folder(folder: Path, in_use: Refusal | None = None) -> Iterator[None]:
    """Raises `in_use`, or a refusal of its own, while a server runs on the folder."""
    # The system lets go of it when its process dies. The mode lets a server use one that root's command made.
    lock = FileLock(folder / "server.lock", blocking=False, mode=0o666, thread_local=False)
    try:
        # It holds the seeds of deals still being played.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise in_use or Refusal.of("data_in_use", folder=str(folder)) from None
    except OSError as error:
        raise Refusal.of("bad_data_folder.unusable", folder=str(folder), cause=error.strerror) from None
    try:
        yield
    finally:
        lock.release()


def existing_database(folder: Path) -> Path:
    if not (folder / DATABASE).is_file():
        raise Refusal.of("bad_data_folder.empty", folder=str(folder))
    return folder / DATABASE
