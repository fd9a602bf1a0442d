"""Works out again what stored names look like. Release 1.0 did not see that Ϲ looks like C.

A name that proves to look like another player's keeps the key that it had: both players keep their names, and the
other's key already stops a third.
"""

from alembic import op
from sqlalchemy import text

from kabal_server.accounts.names import name_keys

revision = "v002"
down_revision = "v001"


def upgrade() -> None:
    db = op.get_bind()
    for player in db.execute(text("SELECT id, name, name_look FROM players WHERE NOT deleted ORDER BY id")).all():
        if not player.name.isascii() and (look := name_keys(player.name).name_look) != player.name_look:
            db.execute(
                text(
                    """UPDATE players SET name_look = :look
                    WHERE id = :id AND NOT EXISTS (SELECT 1 FROM players WHERE name_look = :look)"""
                ),
                {"id": player.id, "look": look},
            )
