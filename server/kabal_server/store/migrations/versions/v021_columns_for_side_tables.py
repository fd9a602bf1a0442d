"""Makes columns of the tables that held one more fact about a room, a player, a contest or a pooled deal."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

from kabal_server.store.migrations.columns import flag, index, key, optional, required

revision = "v021"
down_revision = "v020"


def upgrade() -> None:
    _rooms()
    _players()
    _contests()
    _pool()
    for table in ("room_controls", "room_grades", "bans", "locked_names", "moderators", "ghost_races", "deal_grades"):
        op.drop_table(table)


def _rooms() -> None:
    times_changed = Column("revision", Integer, nullable=False, server_default="0")
    for column in (optional("grade"), flag("locked"), times_changed, flag("deal_named")):
        op.add_column("rooms", column)
    op.execute("UPDATE rooms SET grade = side.grade FROM room_grades AS side WHERE side.code = rooms.code")
    op.execute(
        """UPDATE rooms SET locked = side.locked, revision = side.revision, deal_named = side.deal_named
        FROM room_controls AS side WHERE side.code = rooms.code"""
    )


def _players() -> None:
    # A ban with no end is for good.
    ban = optional("ban_until_wall", BigInteger), optional("ban_reason", Text)
    for column in (*ban, flag("name_locked"), flag("moderator")):
        op.add_column("players", column)
    op.execute(
        """UPDATE players SET ban_until_wall = bans.until_wall, ban_reason = bans.reason
        FROM bans WHERE bans.player_id = players.id AND players.banned"""
    )
    op.execute("UPDATE players SET name_locked = TRUE WHERE id IN (SELECT player_id FROM locked_names)")
    op.execute("UPDATE players SET moderator = TRUE WHERE id IN (SELECT player_id FROM moderators)")
    index("players_by_ban_end", "players", "ban_until_wall", where="ban_until_wall IS NOT NULL")
    index("moderating_players", "players", "id", where="moderator")


def _contests() -> None:
    # The run that a ghost race is against. It has no foreign key, or neither table could be filled before the other.
    op.add_column("contests", optional("ghost_run_id"))
    op.execute("UPDATE contests SET ghost_run_id = side.run_id FROM ghost_races AS side WHERE side.contest_id = id")
    op.add_column("contests", optional("grade"))
    op.execute("UPDATE contests SET grade = side.grade FROM deal_grades AS side WHERE seed_end = substr(seed, 49)")
    index("ungraded_contests", "contests", "seed", where="grade IS NULL AND line IS NOT NULL")


def _pool() -> None:
    """`game` held the game, then any grade that the stock is for, then any `tournaments`, with slashes between."""
    # A deal may be kept for those who ask for its grade, and may be laid aside for tournaments.
    stock = key("game"), key("by_grade", Boolean), key("aside", Boolean)
    op.create_table("stocked", *stock, key("seed"), required("line", Text), optional("grade"))
    op.execute(
        """INSERT INTO stocked (game, by_grade, aside, seed, line, grade)
        SELECT replace(replace(replace(replace(game, '/tournaments', ''), '/easy', ''), '/medium', ''), '/hard', ''),
            replace(game, '/tournaments', '') LIKE '%/%', game LIKE '%/tournaments', seed, line, grade
        FROM pool LEFT JOIN deal_grades ON seed_end = substr(seed, 49)"""
    )
    op.drop_table("pool")
    op.rename_table("stocked", "pool")
