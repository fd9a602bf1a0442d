"""When and how a run was stopped, for as long as it is being judged."""

from alembic import op
from sqlalchemy import BigInteger

from kabal_server.store.migrations.columns import optional

revision = "v020"
down_revision = "v019"


def upgrade() -> None:
    op.add_column("runs", optional("stopped_at", BigInteger))
    op.add_column("runs", optional("stopped_as"))
