"""Brings a database up to this release's schema, and refuses one from a later release."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Final

from kabal_engine import Refusal

from .sqlite_file import connect

if TYPE_CHECKING:
    from sqlalchemy import Connection

MIGRATIONS: Final = Path(__file__).with_name("migrations")
OLDEST_SQLITE: Final = (3, 35)
"""The first with RETURNING."""


def revisions() -> list[str]:
    """Oldest first. Read from the files' names, so that a server with nothing to migrate never loads Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("v*.py"))


def is_current(revision: str | None, database: object) -> bool:
    """Raises Refusal for a revision that this release does not know."""
    if revision is not None and revision not in revisions():
        raise Refusal.of("newer_database", database=str(database), found=revision, known=revisions()[-1])
    return revision == revisions()[-1]


def upgrade(connection: "Connection") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def check_sqlite(path: Path) -> str | None:
    """Its revision, or None if it has no schema. Raises Refusal if it cannot be used."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal.of("bad_database.old_sqlite", version=sqlite3.sqlite_version)
    try:
        with closing(connect(path)) as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
                return None
            (revision,) = db.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    except sqlite3.Error as error:
        raise Refusal.of("bad_database.open", file=str(path), cause=str(error)) from None
    is_current(revision, path)
    return str(revision) if revision else None


def migrate_sqlite(path: Path) -> None:
    current = is_current(check_sqlite(path), path)
    try:
        if not current:
            path.chmod(0o600)  # It holds the signing key.
        with closing(connect(path)) as db:
            db.execute("PRAGMA journal_mode = WAL")
    except (OSError, sqlite3.Error) as error:
        raise Refusal.of("bad_database.write", file=str(path), cause=str(error)) from None
    if not current:
        _upgrade_sqlite(path)


def _upgrade_sqlite(path: Path) -> None:
    from sqlalchemy import NullPool, create_engine
    from sqlalchemy.exc import OperationalError

    # Left to itself, sqlite3 commits before each schema change, and a crash would leave half a migration.
    engine = create_engine("sqlite://", creator=lambda: connect(path), poolclass=NullPool)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            upgrade(connection)
    except OperationalError as error:
        raise Refusal.of("bad_database.write", file=str(path), cause=str(error.orig)) from None
