"""Clubs, and tournaments that repeat."""

from alembic import op
from sqlalchemy import BigInteger, Integer, Text

from kabal_server.store.migrations.columns import flag, index, key, optional, required

revision = "v008"
down_revision = "v007"


def upgrade() -> None:
    op.create_table(
        "clubs",
        key("code"),
        required("name", Text),
        required("about", Text),
        required("zone"),
        # Null while it takes no new members.
        optional("invitation"),
        flag("closed"),
    )
    index("clubs_by_invitation", "clubs", "invitation", unique=True)
    op.create_table(
        "club_members",
        key("club", refers_to="clubs.code"),
        key("player_id", refers_to="players.id"),
        # One who has left or been removed keeps their row, and so their line in a season's table.
        required("role"),
        required("joined_wall", BigInteger),
    )
    index("clubs_by_player", "club_members", "player_id")
    op.create_table(
        "club_weeklies",
        key("id"),
        required("club", refers_to="clubs.code"),
        required("name", Text),
        required("weekday"),
        required("local_time"),
        # JSON.
        required("settings", Text),
        # When the scheduler is to make its next tournament. Null while it is paused.
        optional("due_wall", BigInteger),
        # How many of its tournaments have been made since the last that anyone entered.
        required("empty_weeks", Integer),
    )
    index("weeklies_by_club", "club_weeklies", "club")
    index("due_weeklies", "club_weeklies", "due_wall")
    op.create_table(
        "club_seasons",
        key("id"),
        required("club", refers_to="clubs.code"),
        required("name", Text),
        required("first_day"),
        required("last_day"),
        required("best", Integer),
    )
    index("seasons_by_club", "club_seasons", "club")
    # Its key is what makes each occurrence of a weekly, or of the server's arena, once.
    op.create_table("occurrences", key("schedule"), key("slot"), required("tournament", refers_to="tournaments.code"))
    index("occurrences_by_tournament", "occurrences", "tournament")
