"""Each contest keeps the version of the rules that it is scored by, and a tournament's line whether it was played."""

from alembic import op
from sqlalchemy import Column, Integer

from kabal_server.store.migrations.columns import flag

revision = "v013"
down_revision = "v012"


def upgrade() -> None:
    op.add_column("contests", Column("rules", Integer, nullable=False, server_default="1"))
    op.add_column("tournament_members", flag("played"))
