"""Keeps the exact rating that each player brought to a duel, so that ratings can be worked out again from there on."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double

from kabal_server.store.migrations.columns import index, optional

revision = "v025"
down_revision = "v024"


def upgrade() -> None:
    # Earlier duels get theirs when their game is next worked out from its start.
    for column in (optional("prior_mu", Double), optional("prior_sigma", Double), optional("prior_turn", BigInteger)):
        op.add_column("runs", column)
    op.add_column("recounts", Column("since_turn", BigInteger, nullable=False, server_default="0"))
    op.drop_index("rated_duels")
    index("rated_duels", "contests", "game", "turn", "id", where="rated")
    index("disputed_runs", "runs", "player_id", "id", where="status <> 'ok'")
