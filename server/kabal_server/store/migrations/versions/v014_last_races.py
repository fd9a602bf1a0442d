"""The last race that a tournament dealt to each member, so that they can be told what came of it."""

from alembic import op

from kabal_server.store.migrations.columns import optional

revision = "v014"
down_revision = "v013"


def upgrade() -> None:
    op.add_column("tournament_members", optional("last_contest"))
