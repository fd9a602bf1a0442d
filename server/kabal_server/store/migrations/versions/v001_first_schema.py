"""The first schema.

A column ending in `_at` holds play time (see clock.py), one ending in `_wall` holds milliseconds since
1970, and one ending in `ms` holds a duration.
"""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text, false, text

revision = "v001"
down_revision = None

# Ordered byte by byte in both databases, so that both sort alike.
Id = Text().with_variant(Text(collation="C"), "postgresql")


def _key(name: str, kind: Any = Id, refers_to: str | None = None) -> Column[Any]:
    return Column(name, kind, *_reference(refers_to), primary_key=True, autoincrement=False)


def _required(name: str, kind: Any = Id, refers_to: str | None = None) -> Column[Any]:
    return Column(name, kind, *_reference(refers_to), nullable=False)


def _flag(name: str) -> Column[Any]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _reference(column: str | None) -> list[ForeignKey]:
    return [ForeignKey(column)] if column else []


def _index(name: str, table: str, *columns: str, where: str | None = None, unique: bool = False) -> None:
    condition = text(where) if where else None
    op.create_index(name, table, columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


def _settings() -> list[Column[Any]]:
    return [_required("undo"), _required("limit_ms", Integer), _required("grace_ms", Integer)]


def upgrade() -> None:
    _server()
    _players()
    _contests()
    _rooms()
    _boards()


def _server() -> None:
    op.create_table("secrets", _key("name"), _required("value"))
    op.create_table("nodes", _key("id"), _required("beat_at", BigInteger), _flag("stopped"))


def _players() -> None:
    op.create_table(
        "players",
        _key("id"),
        _required("name"),
        # Two forms of the name, neither of which another player may share (see names.py).
        _required("name_key"),
        _required("name_look"),
        _flag("banned"),
        _flag("deleted"),
        _flag("bot"),
        _required("created_wall", BigInteger),
        # Counts the player's connections. Only the latest may act.
        _required("epoch", BigInteger),
        # The node that holds that connection, or null since `away_at`.
        Column("node", Id),
        Column("away_at", BigInteger),
        # Results since then may not have arrived.
        _required("heard_at", BigInteger),
        # The game whose quick-match queue they are in.
        Column("queued", Id),
        # When their allowance of certified deals will be full again.
        Column("deals_at", BigInteger, nullable=False, server_default="0"),
        # The level of one of the server's own bots.
        Column("house", Id),
    )
    _index("players_by_name", "players", "name_key", unique=True)
    _index("players_by_look", "players", "name_look", unique=True)
    _index("banned_players", "players", "id", where="banned")
    _index("house_bots", "players", "house", where="house IS NOT NULL")
    _index("players_online", "players", "node", where="node IS NOT NULL")
    op.create_table(
        "tokens",
        _key("digest"),
        _required("player_id", refers_to="players.id"),
        _required("created_wall", BigInteger),
    )
    _index("tokens_by_player", "tokens", "player_id")
    op.create_table(
        "codes",
        _key("player_id", refers_to="players.id"),
        _key("purpose"),
        _required("digest"),
        Column("expires_wall", BigInteger),
    )
    _index("codes_by_digest", "codes", "digest", unique=True)
    op.create_table(
        "answers",
        _key("player_id", refers_to="players.id"),
        _key("request"),
        _required("answer", Text),
        _required("created_at", BigInteger),
    )
    _index("answers_by_age", "answers", "created_at")


def _contests() -> None:
    # Certified deals that have yet to be dealt.
    op.create_table("pool", _key("game"), _key("seed"), _required("line", Text))
    op.create_table(
        "contests",
        _key("id"),
        _required("kind"),
        _required("game"),
        Column("deal", Integer),
        Column("seed", Id),
        # The winning line that certifies the deal.
        Column("line", Text),
        *_settings(),
        # Whether its wins may go on the fastest-wins boards.
        _flag("sets_records"),
        _required("created_wall", BigInteger),
        Column("closed_wall", BigInteger),
        Column("closed_at", BigInteger),
        # The code of its room, or the challenge's own.
        Column("code", Id),
        Column("day", Id),
        # For a daily or a challenge: when it stops taking players, and the earliest that it may close.
        Column("entry_wall", BigInteger),
        Column("closes_wall", BigInteger),
        _flag("rated"),
        # Orders each player's rated duels as they were applied.
        Column("turn", BigInteger),
    )
    _index("one_daily_a_day", "contests", "game", "day", where="day IS NOT NULL", unique=True)
    _index("challenges_by_code", "contests", "code", where="kind = 'challenge'", unique=True)
    _index("contests_to_close", "contests", "closes_wall", where="closed_wall IS NULL")
    _index("rated_duels", "contests", "game", "closed_wall", where="rated")
    op.create_table(
        "runs",
        _key("id"),
        _required("contest_id", refers_to="contests.id"),
        _required("player_id", refers_to="players.id"),
        # Only the connection with this epoch may add moves.
        _required("epoch", BigInteger),
        _required("created_wall", BigInteger),
        _required("starts_at", BigInteger),
        _required("limit_at", BigInteger),
        # The limit, or sooner while the player is away from a race.
        _required("due_at", BigInteger),
        _flag("interrupted"),
        Column("day", Id),
        Column("status", Id, nullable=False, server_default="ok"),
        Column("reason", Text),
        # The rest is null while the run is live.
        Column("outcome", Id),
        Column("ms", Integer),
        Column("moves", Integer),
        Column("foundation", Integer),
        Column("foundation_ms", Integer),
        Column("score", BigInteger),
        # Set when its contest closes, unless that is a daily.
        Column("rank", Integer),
        Column("rating_before", Integer),
        Column("rating_after", Integer),
        Column("provisional", Boolean),
    )
    _index("daily_runs", "runs", "player_id", "day", where="day IS NOT NULL")
    _index("held_runs", "runs", "id", where="status = 'held'")
    # It makes a change of epoch conflict with the journal's row lock (see postgres.py).
    _index("runs_by_epoch", "runs", "id", "epoch", unique=True)
    _index("one_run_a_contest", "runs", "contest_id", "player_id", unique=True)
    _index("one_live_run", "runs", "player_id", where="outcome IS NULL", unique=True)
    _index("live_runs_by_due", "runs", "due_at", where="outcome IS NULL")
    _index("runs_by_player", "runs", "player_id", "id")
    # The moves of live runs. It has no foreign key because the insert already joins to `runs`.
    op.create_table(
        "journal",
        _key("run_id"),
        _key("seq", Integer),
        _required("move"),
        _required("ms", Integer),
        _required("home", Integer),
        sqlite_with_rowid=False,
    )
    # The moves of ended runs, as JSON: [[move, ms, home], …]. In a challenge, `track` is [[ms, home], …] for its ghost.
    op.create_table("logs", _key("run_id", refers_to="runs.id"), _required("moves", Text), Column("track", Text))


def _rooms() -> None:
    op.create_table(
        "rooms",
        _key("code"),
        _required("kind"),
        _required("game"),
        _required("seats", Integer),
        Column("deal", Integer),
        *_settings(),
        _flag("public"),
        _flag("winnable"),
        # Everyone is ready, but no deal is.
        _flag("waiting"),
        Column("contest_id", Id, ForeignKey("contests.id")),
        _required("touched_at", BigInteger),
    )
    _index("waiting_rooms", "rooms", "code", where="waiting")
    _index("rooms_by_age", "rooms", "touched_at")
    op.create_table(
        "seats",
        _key("player_id", refers_to="players.id"),
        _required("code", refers_to="rooms.code"),
        _required("place", Integer),
        _flag("ready"),
    )
    _index("seats_by_room", "seats", "code")


def _boards() -> None:
    # Derived from runs. A lower score is better.
    op.create_table(
        "entries",
        _key("board"),
        _key("player_id", refers_to="players.id"),
        _required("score", BigInteger),
        Column("run_id", Id, ForeignKey("runs.id")),
    )
    _index("entries_by_player", "entries", "player_id")
    _index("entries_in_order", "entries", "board", "score", "player_id")
    op.create_table(
        "ratings",
        _key("player_id", refers_to="players.id"),
        _key("game"),
        _required("mu", Double),
        _required("sigma", Double),
        _required("turn", BigInteger),
    )
