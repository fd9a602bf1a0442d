"""The evidence about runs, and what it is worked out from."""

from alembic import op
from sqlalchemy import BigInteger, Integer, Text

from kabal_server.store.migrations.columns import flag, index, key, optional, required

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
    # The runs that have ended and have yet to be examined thoroughly.
    op.create_table("unexamined", key("run_id", refers_to="runs.id"), required("due_at", BigInteger))
    index("unexamined_by_due", "unexamined", "due_at")
    op.create_table(
        "bursts",
        key("run_id", refers_to="runs.id"),
        key("seq", Integer),
        optional("since_ms", Integer),
        flag("dropped"),
    )
    # Where a run's cards were shown. `mark` is a keyed hash of the contest and an address or a device.
    op.create_table("run_origins", key("run_id", refers_to="runs.id"), key("mark"), required("source"))
    index("runs_by_origin", "run_origins", "mark")
