"""Challenges by name, challenges that are listed in the lobby, and the ghost that each ghost race is against."""

from alembic import op
from sqlalchemy import BigInteger

from kabal_server.store.migrations.columns import flag, index, key, optional, required

revision = "v011"
down_revision = "v010"


def upgrade() -> None:
    # An offer that has ended is kept for a few minutes, because the rate limits count it.
    op.create_table(
        "duel_offers",
        key("id"),
        required("game"),
        required("challenger_id", refers_to="players.id"),
        required("rival_id", refers_to="players.id"),
        required("state"),
        required("made_at", BigInteger),
        flag("hidden"),
        optional("room"),
    )
    index("offers_by_challenger", "duel_offers", "challenger_id")
    index("offers_by_rival", "duel_offers", "rival_id")
    index("offers_by_age", "duel_offers", "made_at")
    op.create_table(
        "listed_challenges",
        key("contest_id", refers_to="contests.id"),
        required("player_id", refers_to="players.id"),
    )
    index("listed_challenges_by_player", "listed_challenges", "player_id", unique=True)
    op.create_table("ghost_races", key("contest_id", refers_to="contests.id"), required("run_id", refers_to="runs.id"))
