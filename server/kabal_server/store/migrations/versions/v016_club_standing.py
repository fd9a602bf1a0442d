"""When a club's member went, and what a ban took from them."""

import time

from alembic import op
from sqlalchemy import BigInteger, text

from kabal_server.store.migrations.columns import flag, index, optional

revision = "v016"
down_revision = "v015"


def upgrade() -> None:
    # When they left, were removed or were banned. Null for a member, and for those who were there when it closed.
    op.add_column("club_members", optional("gone_wall", BigInteger))
    # While they are banned: what they were.
    op.add_column("club_members", optional("before_ban"))
    # An organiser only until a banned one is back.
    op.add_column("club_members", flag("stand_in"))
    index("banned_club_members", "club_members", "player_id", where="before_ban IS NOT NULL")
    # Nobody knows when these went, so the seasons that have ended stay as they were.
    op.execute(
        text(
            """UPDATE club_members SET gone_wall = :now
            WHERE role = 'removed' OR (role = 'left' AND club IN (SELECT code FROM clubs WHERE NOT closed))"""
        ).bindparams(now=time.time_ns() // 1_000_000)
    )
