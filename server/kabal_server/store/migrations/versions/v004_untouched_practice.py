"""Each player's latest practice run that ended without a move. Those stored before this are not listed, and stay."""

from alembic import op
from sqlalchemy import BigInteger

from kabal_server.store.migrations.columns import index, key, optional, required

revision = "v004"
down_revision = "v003"


def upgrade() -> None:
    op.create_table(
        "untouched", key("player_id"), required("run_id"), required("contest_id"), optional("due_at", BigInteger)
    )
    index("untouched_by_due", "untouched", "due_at")
    # Without these, deleting a run or a contest would scan the tables that may refer to it.
    index("entries_by_run", "entries", "run_id")
    index("rooms_by_contest", "rooms", "contest_id")
