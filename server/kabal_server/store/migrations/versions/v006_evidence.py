"""The evidence about runs, and what it is worked out from."""

from alembic import op
from sqlalchemy import BigInteger, Integer, Text

from kabal_server.store.migrations.columns import index, key, required

revision = "v006"
down_revision = "v005"


def upgrade() -> None:
    op.create_table(
        "evidence",
        key("run_id", refers_to="runs.id"),
        required("player_id", refers_to="players.id"),
        required("suspicion", Integer),
        # JSON.
        required("signs", Text),
        required("examined_wall", BigInteger),
    )
    index("evidence_by_player", "evidence", "player_id")
