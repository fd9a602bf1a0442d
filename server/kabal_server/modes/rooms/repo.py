"""The SQL of rooms and their seats."""

from dataclasses import asdict
from typing import NamedTuple, cast

from kabal_protocol.parts import Seat
from kabal_server.core.database import Db, columns_of

from .room import Room

_ROOMS = f"SELECT {columns_of(Room)} FROM rooms"


class RunningRace(NamedTuple):
    code: str
    game: str
    contest_id: str


async def add_room(db: Db, room: Room) -> None:
    await db.insert("rooms", **asdict(room))


async def find_room(db: Db, code: str) -> Room | None:
    """In a transaction that writes, this locks it."""
    await db.lock(code)
    return await db.row(Room, f"{_ROOMS} WHERE code = :code", code=code)


async def room_of(db: Db, player_id: str) -> Room | None:
    code = await db.value("SELECT code FROM seats WHERE player_id = :player", player=player_id)
    return await find_room(db, code) if code else None


async def count_rooms(db: Db) -> int:
    return int(await db.value("SELECT count(*) FROM rooms"))


async def delete_room(db: Db, code: str) -> list[str]:
    """Returns the players who had seats in it."""
    players = await db.column("DELETE FROM seats WHERE code = :code RETURNING player_id", code=code)
    await db.run("DELETE FROM rooms WHERE code = :code", code=code)
    return players


async def delete_empty_rooms(db: Db) -> None:
    await db.run("DELETE FROM rooms WHERE NOT EXISTS (SELECT 1 FROM seats WHERE seats.code = rooms.code)")


async def last_race_of(db: Db, code: str) -> str | None:
    """The id of a room's latest race, also once the room has gone."""
    latest = "SELECT id FROM contests WHERE code = :code ORDER BY id DESC LIMIT 1"
    return cast(str | None, await db.value(latest, code=code))


async def longest_away(db: Db, code: str, since: int) -> str | None:
    """Of the players in a room who have been away since then."""
    away = """SELECT players.id FROM seats JOIN players ON players.id = seats.player_id
        WHERE seats.code = :code AND players.away_at <= :since ORDER BY players.away_at LIMIT 1"""
    return cast(str | None, await db.value(away, code=code, since=since))


async def set_waiting(db: Db, code: str, *, waiting: bool) -> None:
    await db.run("UPDATE rooms SET waiting = :waiting WHERE code = :code", code=code, waiting=waiting)


async def touch(db: Db, code: str, now: int) -> None:
    await db.run("UPDATE rooms SET touched_at = :now WHERE code = :code AND touched_at < :now", code=code, now=now)


async def save_start(db: Db, room: Room) -> None:
    await db.run("UPDATE seats SET ready = FALSE WHERE code = :code", code=room.code)
    await db.run(
        "UPDATE rooms SET contest_id = :contest, deal = :deal, touched_at = :touched WHERE code = :code",
        code=room.code,
        contest=room.contest_id,
        deal=room.deal,
        touched=room.touched_at,
    )


async def add_seat(db: Db, code: str, player_id: str, *, ready: bool) -> None:
    await db.run(
        """INSERT INTO seats (player_id, code, ready, place)
        VALUES (:player, :code, :ready, (SELECT coalesce(max(place), 0) + 1 FROM seats WHERE code = :code))""",
        player=player_id,
        code=code,
        ready=ready,
    )


async def set_ready(db: Db, player_id: str, *, ready: bool) -> bool:
    """False if that changes nothing."""
    changed = "UPDATE seats SET ready = :ready WHERE player_id = :player AND ready <> :ready RETURNING code"
    return await db.exists(changed, player=player_id, ready=ready)


async def delete_seat(db: Db, player_id: str) -> None:
    await db.run("DELETE FROM seats WHERE player_id = :player", player=player_id)


async def seated_in(db: Db, code: str) -> list[Seat]:
    """In the order in which they came."""
    return await db.rows(
        Seat,
        """SELECT players.id, players.name, players.bot, seats.ready, players.node IS NULL AS away,
            EXISTS (SELECT 1 FROM rooms JOIN contests ON contests.id = rooms.contest_id
                JOIN runs ON runs.contest_id = contests.id AND runs.player_id = players.id
                WHERE rooms.code = :code AND rooms.kind = 'private' AND contests.closed_wall IS NULL) AS racing
        FROM seats JOIN players ON players.id = seats.player_id WHERE seats.code = :code ORDER BY seats.place""",
        code=code,
    )


async def waiting_rooms(db: Db, node_id: str) -> list[str]:
    """Those whose first seat is on this node, the longest waiting first."""
    return await db.column(
        """SELECT code FROM rooms WHERE waiting AND :node = (SELECT players.node FROM seats
            JOIN players ON players.id = seats.player_id WHERE seats.code = rooms.code ORDER BY seats.place LIMIT 1)
        ORDER BY touched_at""",
        node=node_id,
    )


async def idle_rooms(db: Db, since: int, most: int) -> list[str]:
    return await db.column("SELECT code FROM rooms WHERE touched_at <= :since LIMIT :most", since=since, most=most)


async def absent_from_seats(db: Db, since: int, most: int) -> list[str]:
    return await db.column(
        """SELECT players.id FROM seats JOIN players ON players.id = seats.player_id
        WHERE players.away_at <= :since LIMIT :most""",
        since=since,
        most=most,
    )


async def public_races(db: Db, most: int) -> list[RunningRace]:
    """Newest first."""
    return await db.rows(
        RunningRace,
        """SELECT rooms.code, rooms.game, rooms.contest_id FROM rooms JOIN contests ON contests.id = rooms.contest_id
        WHERE rooms.public AND contests.closed_wall IS NULL ORDER BY rooms.contest_id DESC LIMIT :most""",
        most=most,
    )
