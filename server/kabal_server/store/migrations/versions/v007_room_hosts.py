"""What a room's host has decided. The rows go with their room, also when a node of release 1.0 deletes it."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer

from kabal_server.store.migrations.columns import ORDERED_TEXT, flag, index, key, optional, required

revision = "v007"
down_revision = "v006"


def upgrade() -> None:
    op.create_table("room_controls", _room(), flag("locked"), required("revision", Integer), flag("deal_named"))
    # A player with no `removed_at` may pass the lock. `untold` is for one who was away when they were removed.
    op.create_table(
        "room_door",
        _room(),
        key("player_id", refers_to="players.id"),
        optional("removed_at", BigInteger),
        flag("untold"),
    )
    index("room_door_by_player", "room_door", "player_id")


def _room() -> Column[str]:
    return Column("code", ORDERED_TEXT, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True)
