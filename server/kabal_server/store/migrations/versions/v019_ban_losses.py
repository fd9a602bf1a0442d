"""What a ban took from a player in each tournament."""

from alembic import op

from kabal_server.store.migrations.columns import flag, key, optional

revision = "v019"
down_revision = "v018"


def upgrade() -> None:
    op.create_table(
        "ban_losses",
        key("player_id", refers_to="players.id"),
        key("tournament", refers_to="tournaments.code"),
        optional("status"),
        flag("organiser"),
    )
