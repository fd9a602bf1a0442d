"""Shorthand for the migrations. Released ones call it, so what each function makes must never change.

A column ending in `_at` holds play time, one ending in `_wall` holds milliseconds since 1970, and one ending in
`ms` holds a duration.
"""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Text, false, text

ORDERED_TEXT = Text().with_variant(Text(collation="C"), "postgresql")
"""Both databases sort it byte by byte."""


def key(name: str, kind: Any = ORDERED_TEXT, *, refers_to: str | None = None) -> Column[Any]:
    return _column(name, kind, refers_to, primary_key=True, autoincrement=False)


def required(name: str, kind: Any = ORDERED_TEXT, *, refers_to: str | None = None) -> Column[Any]:
    return _column(name, kind, refers_to, nullable=False)


def optional(name: str, kind: Any = ORDERED_TEXT, *, refers_to: str | None = None) -> Column[Any]:
    return _column(name, kind, refers_to)


def flag(name: str) -> Column[Any]:
    return _column(name, Boolean, None, nullable=False, server_default=false())


def index(name: str, table: str, *columns: str, where: str | None = None, unique: bool = False) -> None:
    partial = {"sqlite_where": text(where), "postgresql_where": text(where)} if where else {}
    op.create_index(name, table, columns, unique=unique, if_not_exists=None, **partial)  # type: ignore[arg-type]


def _column(name: str, kind: Any, refers_to: str | None, **options: Any) -> Column[Any]:
    return Column(name, kind, *([ForeignKey(refers_to)] if refers_to else []), **options)
