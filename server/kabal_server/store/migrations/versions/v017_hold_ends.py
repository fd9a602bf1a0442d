"""When a hold ends by itself."""

from alembic import op
from sqlalchemy import BigInteger

from kabal_server.store.migrations.columns import index, optional

revision = "v017"
down_revision = "v016"


def upgrade() -> None:
    # Null until those who can rule have been told. So a hold that is already stored gets its full time too.
    op.add_column("runs", optional("hold_ends_wall", BigInteger))
    index("holds_by_end", "runs", "hold_ends_wall", where="status = 'held'")
    index("holds_by_player", "runs", "player_id", where="status = 'held'")
