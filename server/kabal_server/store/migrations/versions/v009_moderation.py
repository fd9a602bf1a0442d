"""Moderators and their log, appeals and reports, notices, blocks, and what limits names and new accounts."""

from alembic import op
from sqlalchemy import BigInteger, Integer, Text

from kabal_server.store.migrations.columns import flag, index, key, optional, required

revision = "v009"
down_revision = "v008"


def upgrade() -> None:
    _accounts()
    _moderation()


def _accounts() -> None:
    # `players.banned` says who is banned. A ban made by release 1.0 has no row here, and is for good.
    op.create_table(
        "bans", key("player_id", refers_to="players.id"), optional("until_wall", BigInteger), optional("reason", Text)
    )
    index("bans_by_end", "bans", "until_wall", where="until_wall IS NOT NULL")
    op.create_table("locked_names", key("player_id", refers_to="players.id"))
    op.create_table("barred_words", key("word"))
    op.create_table("blocks", key("player_id", refers_to="players.id"), key("blocked_id", refers_to="players.id"))
    index("blocks_by_blocked", "blocks", "blocked_id")
    op.create_table(
        "invitations",
        key("code"),
        optional("note", Text),
        required("uses", Integer),
        required("used", Integer),
        required("expires_wall", BigInteger),
        flag("withdrawn"),
    )


def _moderation() -> None:
    op.create_table("moderators", key("player_id", refers_to="players.id"))
    op.create_table(
        "moderation_log",
        key("number", Integer),
        required("created_wall", BigInteger),
        required("action"),
        # Null for the operator.
        optional("by_id", refers_to="players.id"),
        optional("player_id", refers_to="players.id"),
        optional("run_id", refers_to="runs.id"),
        optional("reason", Text),
        # What was changed: its kind, its key, and as JSON how it stood before and after.
        required("subject"),
        required("subject_key"),
        required("state_before", Text),
        required("state_after", Text),
        optional("reverses", Integer),
    )
    index("moderation_log_by_subject", "moderation_log", "subject", "subject_key", "number")
    index("moderation_log_by_player", "moderation_log", "player_id", "number")
    op.create_table(
        "cases",
        key("id"),
        required("kind"),
        required("created_wall", BigInteger),
        required("by_id", refers_to="players.id"),
        required("player_id", refers_to="players.id"),
        optional("run_id", refers_to="runs.id"),
        optional("topic"),
        required("text", Text),
        # Null while it waits. `closed_by` is a line of the log.
        optional("outcome"),
        optional("closed_by", Integer),
    )
    index("open_cases", "cases", "id", where="outcome IS NULL")
    index("cases_by_sender", "cases", "by_id", "id")
    index("cases_by_player", "cases", "player_id", "id")
    op.create_table(
        "notices",
        key("player_id", refers_to="players.id"),
        key("number", Integer),
        required("kind"),
        required("created_wall", BigInteger),
        # JSON.
        required("params", Text),
        # A game. The notice is kept back until that game's ratings have been worked out again.
        optional("waits_for"),
        flag("announced"),
        flag("seen"),
    )
    index("notices_to_announce", "notices", "player_id", where="NOT announced")
    # A game's ratings are out of date while `done` is less than `wanted`.
    op.create_table("recounts", key("game"), required("wanted", Integer), required("done", Integer))
