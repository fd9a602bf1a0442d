"""The match for which a seat in a room is kept."""

from alembic import op
from sqlalchemy import Column

from kabal_server.store.migrations.columns import ORDERED_TEXT, index

revision = "v018"
down_revision = "v017"


def upgrade() -> None:
    op.add_column("seats", Column("match_code", ORDERED_TEXT))
    index("seats_by_match", "seats", "match_code", where="match_code IS NOT NULL")
