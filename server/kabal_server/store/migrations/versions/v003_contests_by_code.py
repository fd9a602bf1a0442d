"""Finds a room's races by its code, also once the room has gone."""

from alembic import op
from sqlalchemy import text

revision = "v003"
down_revision = "v002"


def upgrade() -> None:
    coded = text("code IS NOT NULL")
    op.create_index("contests_by_code", "contests", ["code", "id"], sqlite_where=coded, postgresql_where=coded)
