"""Tournaments. Their races are ordinary contests, whose `code` is the tournament's."""

from alembic import op
from sqlalchemy import BigInteger, Integer, Text

from kabal_server.store.migrations.columns import flag, index, key, optional, required

revision = "v005"
down_revision = "v004"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        key("code"),
        required("id"),
        required("join_code"),
        required("name", Text),
        required("state"),
        # JSON, as are `deals` and `progress`.
        required("settings", Text),
        required("deals", Text),
        # Derived from the log and the runs.
        required("progress", Text),
        optional("club"),
        # Copied from the settings, to be searched by.
        flag("listed"),
        optional("starts_wall", BigInteger),
        required("version", Integer),
        optional("next_at", BigInteger),
        optional("ends_at", BigInteger),
        optional("paused_at", BigInteger),
        # When the scheduler is to look at it.
        optional("due_at", BigInteger),
        flag("short_of_deals"),
        # The operator has changed the status of one of its runs.
        flag("stale"),
        required("touched_wall", BigInteger),
        optional("finished_wall", BigInteger),
    )
    index("tournaments_by_join_code", "tournaments", "join_code", unique=True)
    index("due_tournaments", "tournaments", "due_at", where="due_at IS NOT NULL")
    index("unfinished_tournaments", "tournaments", "starts_wall", where="finished_wall IS NULL")
    index("tournaments_by_club", "tournaments", "club", "id", where="club IS NOT NULL")
    op.create_table(
        "tournament_members",
        key("tournament", refers_to="tournaments.code"),
        key("player_id", refers_to="players.id"),
        flag("organiser"),
        # Null for an organiser who has not asked to play.
        optional("status"),
        # The order of entry.
        required("number", Integer),
        flag("sitting_out"),
        # Whether they have been an entrant of a race, and so stay in the table if they withdraw.
        flag("raced"),
        required("ready_at", BigInteger),
        optional("last_rival"),
        # Their line of the table, which is derived. `detail` is JSON, and `rank` is set at the finish.
        *(required(name, BigInteger) for name in ("points", "wins", "win_ms", "stage")),
        required("detail", Text),
        optional("rank", Integer),
    )
    index("tournaments_by_player", "tournament_members", "player_id")
    op.create_table(
        "tournament_log",
        key("tournament", refers_to="tournaments.code"),
        key("number", Integer),
        required("action"),
        # Set for the start of a race, and so null for a ruling.
        optional("contest"),
        # The signed JSON.
        required("entry", Text),
    )
    index("tournament_log_by_race", "tournament_log", "tournament", "contest", "number")
    op.create_table(
        "tournament_results", key("number", BigInteger), required("tournament", refers_to="tournaments.code")
    )
    # Or each finish in a race of a thousand would go through all the runs that have ended.
    index("live_runs_by_contest", "runs", "contest_id", where="outcome IS NULL")
