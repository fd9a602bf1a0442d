"""Has PostgreSQL count the live runs and open contests afresh soon after a crowd comes.

By default it waits until a tenth of a table has changed. Until then it takes their indexes for as empty as it last saw
them, and may go through a whole one to find a single row.
"""

from alembic import op

revision = "v012"
down_revision = "v011"


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        for table in ("runs", "contests"):
            op.execute(
                f"ALTER TABLE {table} SET (autovacuum_analyze_scale_factor = 0, autovacuum_analyze_threshold = 500)"
            )
