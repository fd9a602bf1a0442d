"""Who may be named in the lobby, and the names of deleted players."""

from alembic import op
from sqlalchemy import BigInteger, Text

from kabal_server.store.migrations.columns import flag, index, key, optional, required

revision = "v015"
down_revision = "v014"


def upgrade() -> None:
    op.add_column("players", flag("listed"))
    # Those who have the lobby open. A row counts only while its node is running.
    op.create_table("lobby_visitors", key("node"), key("player_id", refers_to="players.id"))
    op.create_table(
        "former_names",
        key("player_id", refers_to="players.id"),
        # For moderators. Null unless the player was banned or had been reported.
        optional("name", Text),
        # Of the name's two keys, which no new name may share.
        required("key_digest"),
        required("look_digest"),
        # Null if the player was banned for good.
        optional("until_wall", BigInteger),
    )
    index("former_names_by_key", "former_names", "key_digest")
    index("former_names_by_look", "former_names", "look_digest")
