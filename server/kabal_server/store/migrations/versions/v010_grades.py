"""The grades of certified deals, and the grade that a room asks for."""

from alembic import op
from sqlalchemy import Column, ForeignKey

from kabal_server.store.migrations.columns import ORDERED_TEXT, index, key, required

revision = "v010"
down_revision = "v009"


def upgrade() -> None:
    # By seed, so that a grade follows its deal from the pool to a contest with no further write. The key is only the
    # seed's last 16 digits, so that a backup, which leaves out the pool, gives none of its deals away.
    op.create_table("deal_grades", key("seed_end"), required("grade"))
    room = Column("code", ORDERED_TEXT, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True)
    op.create_table("room_grades", room, required("grade"))
    index("dailies_by_seed", "contests", "seed", where="day IS NOT NULL")
