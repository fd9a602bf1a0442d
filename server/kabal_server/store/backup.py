"""Copies of a SQLite server's data. The signing key is in the database, so one file is everything."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from kabal_engine import Refusal

from .schema import check_sqlite
from .sqlite_file import DATABASE, claim_folder, connect, existing_database


def back_up(data: Path, target: Path) -> None:
    """A consistent copy, however busy the server is."""
    _copy(existing_database(data), target)


def restore(backup: Path, data: Path) -> None:
    if not backup.is_file() or check_sqlite(backup) is None:
        raise Refusal.of("bad_database.not_a_backup", file=str(backup))
    with claim_folder(data):
        if any(data.glob(f"{DATABASE}*")):
            raise Refusal.of("bad_data_folder.used", folder=str(data))
        _copy(backup, data / DATABASE)


def _copy(source: Path, target: Path) -> None:
    if target.exists():
        raise Refusal.of("cannot_save.backup_exists", file=str(target))
    draft = target.with_name(f"{target.name}.partial")
    try:
        os.close(os.open(draft, os.O_CREAT | os.O_TRUNC | os.O_WRONLY, 0o600))
        with closing(connect(source)) as original:
            # Row by row: a copy of the pages would also hold what once lay in those that are now free.
            original.execute("PRAGMA secure_delete = ON")
            original.execute("VACUUM INTO ?", [str(draft)])
        with closing(connect(draft)) as copy:
            # The original will go on to deal these, and reveal them.
            copy.executescript("PRAGMA secure_delete = ON; DELETE FROM pool")
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        draft.unlink(missing_ok=True)
        raise Refusal.of("cannot_save.backup", file=str(target), cause=str(getattr(error, "strerror", error))) from None
