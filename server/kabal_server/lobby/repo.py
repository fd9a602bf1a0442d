"""The SQL of who is there, and of the challenges that are listed."""

from collections.abc import Callable
from typing import Final, cast

from kabal_protocol.lobby.parts import ListedChallenge, ListedRoom
from kabal_protocol.parts import Player
from kabal_server.core.database import Db, T

_PEOPLE_ONLINE: Final = "players.node IS NOT NULL AND NOT players.bot"
_VISITORS: Final = """SELECT visitors.player_id FROM lobby_visitors visitors JOIN nodes ON nodes.id = visitors.node
    WHERE NOT nodes.stopped"""
_MAY_BE_NAMED: Final = f"""players.id IN (SELECT id FROM players WHERE node IS NOT NULL AND listed UNION {_VISITORS})
    AND NOT (players.bot OR players.banned OR players.deleted)"""
# Never joined: having last seen few live runs, PostgreSQL would go through them all for each player who is online.
_LIVE_RUNS: Final = "runs WHERE outcome IS NULL AND contest_kind IN :kinds"


def with_player(model: Callable[..., T], field: str) -> Callable[..., T]:
    """For rows that hold a player's columns among their own."""
    return lambda **row: model(**row, **{field: Player(**row)})


async def count_online(db: Db) -> int:
    """With those who have the lobby open in a tab that only looks."""
    looking = f"SELECT count(*) FROM players WHERE id IN ({_VISITORS}) AND node IS NULL AND NOT bot"
    return int(await db.value(f"SELECT (SELECT count(*) FROM players WHERE {_PEOPLE_ONLINE}) + ({looking})"))


async def count_playing(db: Db, kinds: list[str]) -> int:
    online = f"SELECT {_PEOPLE_ONLINE} FROM players WHERE players.id = player_id"
    return int(await db.value(f"SELECT count(*) FROM {_LIVE_RUNS} AND ({online})", kinds=kinds))


async def count_waiting(db: Db) -> dict[str, int]:
    rows = await db.all(
        """SELECT queued, count(*) AS waiting FROM players WHERE node IS NOT NULL AND queued IS NOT NULL
        GROUP BY queued ORDER BY queued"""
    )
    return {row["queued"]: row["waiting"] for row in rows}


async def free_people(db: Db, kinds: list[str], most: int) -> list[Player]:
    """Of those who may be named, and have no seat and no run of these kinds."""
    return await db.rows(
        Player,
        f"""SELECT id, name FROM players WHERE {_MAY_BE_NAMED} AND id NOT IN (SELECT player_id FROM {_LIVE_RUNS})
        AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.player_id = players.id)
        ORDER BY heard_at DESC, id LIMIT :most""",
        kinds=kinds,
        most=most,
    )


async def listed_among(db: Db, players: list[str]) -> list[str]:
    return await db.column("SELECT id FROM players WHERE id IN :ids AND listed", ids=players)


async def change_visitors(db: Db, node_id: str, come: list[str], gone: list[str]) -> None:
    await db.run("DELETE FROM lobby_visitors WHERE node = :node AND player_id IN :gone", node=node_id, gone=gone)
    await db.run("DELETE FROM lobby_visitors WHERE node NOT IN (SELECT id FROM nodes)")
    await db.run(
        """INSERT INTO lobby_visitors (node, player_id) SELECT nodes.id, players.id FROM nodes, players
        WHERE nodes.id = :node AND players.id IN :come ON CONFLICT DO NOTHING""",
        node=node_id,
        come=come,
    )


async def open_rooms(db: Db, most: int) -> list[ListedRoom]:
    """The public ones that a stranger can join and that someone is in, the liveliest first."""
    return await db.rows(
        with_player(ListedRoom, "host"),
        """SELECT rooms.code, rooms.game, rooms.seats, host.id, host.name, host.bot,
            (SELECT count(*) FROM seats WHERE seats.code = rooms.code) AS taken
        FROM rooms JOIN players host ON host.id = (SELECT players.id FROM seats
            JOIN players ON players.id = seats.player_id
            WHERE seats.code = rooms.code AND players.node IS NOT NULL ORDER BY seats.place LIMIT 1)
        WHERE rooms.public AND rooms.kind = 'private' AND NOT rooms.locked
            AND rooms.seats > (SELECT count(*) FROM seats WHERE seats.code = rooms.code)
        ORDER BY rooms.touched_at DESC, rooms.code LIMIT :most""",
        most=most,
    )


async def open_challenges(db: Db, wall: int, most_players: int, most: int) -> list[ListedChallenge]:
    """Newest first."""
    return await db.rows(
        with_player(ListedChallenge, "maker"),
        """SELECT contests.code, contests.game, players.id, players.name, players.bot,
            (SELECT count(*) FROM runs WHERE runs.contest_id = contests.id) AS players
        FROM listed_challenges listed JOIN contests ON contests.id = listed.contest_id
        JOIN players ON players.id = listed.player_id
        WHERE contests.entry_wall > :wall AND NOT players.banned
            AND (SELECT count(*) FROM runs WHERE runs.contest_id = contests.id) < :most_players
        ORDER BY listed.contest_id DESC LIMIT :most""",
        wall=wall,
        most_players=most_players,
        most=most,
    )


async def maker_of(db: Db, contest_id: str) -> str:
    """Of a challenge, whose first run is made with it."""
    first = "SELECT player_id FROM runs WHERE contest_id = :id ORDER BY starts_at, id LIMIT 1"
    return cast(str, await db.value(first, id=contest_id))


async def list_challenge(db: Db, contest_id: str, player_id: str) -> None:
    """In place of the player's other one, so that nobody can fill the list."""
    await unlist_challenge_of(db, player_id)
    await db.insert("listed_challenges", contest_id=contest_id, player_id=player_id)


async def unlist_challenge(db: Db, contest_id: str) -> None:
    await db.run("DELETE FROM listed_challenges WHERE contest_id = :id", id=contest_id)


async def unlist_challenge_of(db: Db, player_id: str) -> None:
    await db.run("DELETE FROM listed_challenges WHERE player_id = :id", id=player_id)
