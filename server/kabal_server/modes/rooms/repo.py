"""The SQL of rooms and their seats."""

from dataclasses import fields
from typing import Final, NamedTuple, cast

from kabal_protocol.parts import Player, Seat
from kabal_server.contests.repo import kind_of_live_run
from kabal_server.core.database import Db

from .room import Controls, Room

MOST_REMOVED_SHOWN: Final = 16
_COLUMNS: Final = [field.name for field in fields(Room) if field.name not in ("controls", "seated", "in_a_match")]
# Subqueries by key, because for a join PostgreSQL may go through all open contests.
_ROOM: Final = f"""SELECT rooms.{", rooms.".join(_COLUMNS)}, locked, revision, deal_named,
        EXISTS (SELECT 1 FROM room_door WHERE code = :code AND removed_at IS NOT NULL) AS any_removed,
        players.id, players.name, players.bot, seats.ready, players.node IS NULL AS away, seats.match_code,
        seats.match_code IS NOT NULL OR players.id IN (SELECT player_id FROM runs WHERE contest_id = (
            SELECT contest_id FROM rooms WHERE code = :code AND kind = 'private'
            AND (SELECT closed_wall FROM contests WHERE contests.id = rooms.contest_id) IS NULL
        )) AS racing
    FROM rooms LEFT JOIN seats ON seats.code = rooms.code LEFT JOIN players ON players.id = seats.player_id
    WHERE rooms.code = :code ORDER BY seats.place"""


class RunningRace(NamedTuple):
    code: str
    game: str
    contest_id: str


class DoorEntry(NamedTuple):
    removed_at: int | None
    """None for a player who may pass the lock."""


class ChangedSeat(NamedTuple):
    code: str
    playing: str | None
    """The kind of its player's live run."""


async def add_room(db: Db, room: Room) -> bool:
    """False if its code is taken."""
    return await db.exists(
        f"""INSERT INTO rooms ({", ".join(_COLUMNS)}) VALUES (:{", :".join(_COLUMNS)})
        ON CONFLICT DO NOTHING RETURNING code""",
        **{name: getattr(room, name) for name in _COLUMNS},
    )


async def find_room(db: Db, code: str) -> Room | None:
    """In a transaction that writes, this locks it."""
    await db.lock(code)
    if not (rows := await db.all(_ROOM, code=code)):
        return None
    stored = rows[0]
    removed = tuple(await _removed_from(db, code)) if stored["any_removed"] else ()
    return Room(
        **{name: stored[name] for name in _COLUMNS},
        controls=Controls(bool(stored["locked"]), stored["revision"], bool(stored["deal_named"]), removed),
        seated=[Seat(**row) for row in rows if row["id"]],
        in_a_match=frozenset(row["id"] for row in rows if row["match_code"]),
    )


async def _removed_from(db: Db, code: str) -> list[Player]:
    return await db.rows(
        Player,
        """SELECT players.id, players.name, players.bot FROM room_door JOIN players ON players.id = room_door.player_id
        WHERE code = :code AND removed_at IS NOT NULL ORDER BY removed_at DESC, players.id LIMIT :most""",
        code=code,
        most=MOST_REMOVED_SHOWN,
    )


async def room_of(db: Db, player_id: str) -> Room | None:
    code = await db.value("SELECT code FROM seats WHERE player_id = :player", player=player_id)
    return await find_room(db, code) if code else None


async def delete_room(db: Db, code: str) -> list[str]:
    """Returns the players who had seats in it."""
    players = await db.column("DELETE FROM seats WHERE code = :code RETURNING player_id", code=code)
    await db.run("DELETE FROM rooms WHERE code = :code", code=code)
    return players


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
        """UPDATE rooms SET contest_id = :contest, deal = :deal, deal_named = :named, touched_at = :touched
        WHERE code = :code""",
        code=room.code,
        contest=room.contest_id,
        deal=room.deal,
        named=room.controls.deal_named,
        touched=room.touched_at,
    )


async def save_settings(db: Db, room: Room) -> None:
    names = ["game", "seats", "deal", "winnable", "undo", "limit_ms", "grace_ms", "public", "grade"]
    await db.run(
        f"UPDATE rooms SET {', '.join(f'{name} = :{name}' for name in names)} WHERE code = :code",
        code=room.code,
        **{name: getattr(room, name) for name in names},
    )
    await db.run("UPDATE seats SET ready = FALSE WHERE code = :code", code=room.code)
    await save_controls(db, room.code, room.controls)


async def save_controls(db: Db, code: str, controls: Controls) -> None:
    await db.run(
        "UPDATE rooms SET locked = :locked, revision = :revision, deal_named = :named WHERE code = :code",
        code=code,
        locked=controls.locked,
        revision=controls.revision,
        named=controls.deal_named,
    )


async def keep_out(db: Db, code: str, player_id: str, now: int, *, untold: bool) -> None:
    await db.run("DELETE FROM room_door WHERE code = :code AND player_id = :player", code=code, player=player_id)
    await db.insert("room_door", code=code, player_id=player_id, removed_at=now, untold=untold)


async def readmit(db: Db, code: str, player_id: str) -> bool:
    """False if they were not kept out."""
    return await db.exists(
        """UPDATE room_door SET removed_at = NULL, untold = FALSE
        WHERE code = :code AND player_id = :player AND removed_at IS NOT NULL RETURNING code""",
        code=code,
        player=player_id,
    )


async def admit_only_the_seated(db: Db, code: str) -> None:
    await db.run("DELETE FROM room_door WHERE code = :code AND removed_at IS NULL", code=code)
    await db.run(
        """INSERT INTO room_door (code, player_id) SELECT code, player_id FROM seats WHERE code = :code
        ON CONFLICT (code, player_id) DO NOTHING""",
        code=code,
    )


async def door_entry(db: Db, code: str, player_id: str) -> DoorEntry | None:
    listed = "SELECT removed_at FROM room_door WHERE code = :code AND player_id = :player"
    return await db.row(DoorEntry, listed, code=code, player=player_id)


async def take_untold_removal(db: Db, player_id: str) -> str | None:
    """The code of the room from which they were removed while away."""
    told = "UPDATE room_door SET untold = FALSE WHERE player_id = :player AND untold RETURNING code"
    return cast(str | None, await db.value(told, player=player_id))


async def swap_seats(db: Db, one: str, other: str) -> None:
    both = await db.value("SELECT sum(place) FROM seats WHERE player_id IN (:one, :other)", one=one, other=other)
    swap = "UPDATE seats SET place = :both - place WHERE player_id IN (:one, :other)"
    await db.run(swap, both=int(both), one=one, other=other)


async def add_seat(db: Db, code: str, player_id: str, *, ready: bool) -> None:
    await db.run(
        """INSERT INTO seats (player_id, code, ready, place)
        VALUES (:player, :code, :ready, (SELECT coalesce(max(place), 0) + 1 FROM seats WHERE code = :code))""",
        player=player_id,
        code=code,
        ready=ready,
    )


async def set_ready(db: Db, player_id: str, *, ready: bool) -> ChangedSeat | None:
    """None if that changes nothing."""
    changed = f"""UPDATE seats SET ready = :ready WHERE player_id = :player AND ready <> :ready
        RETURNING code, {kind_of_live_run(":player")} AS playing"""
    return await db.row(ChangedSeat, changed, player=player_id, ready=ready)


async def delete_seat(db: Db, player_id: str) -> str | None:
    """Returns its room's code."""
    deleted = "DELETE FROM seats WHERE player_id = :player RETURNING code"
    return cast(str | None, await db.value(deleted, player=player_id))


async def seat_for_match(db: Db, players: list[str], match_code: str) -> None:
    kept = "UPDATE seats SET match_code = :match, ready = FALSE WHERE player_id IN :players"
    await db.run(kept, match=match_code, players=players)


async def end_match(db: Db, match_code: str) -> str | None:
    """Returns the code of the room that it came from."""
    ended = "UPDATE seats SET match_code = NULL WHERE match_code = :match RETURNING code"
    return cast(str | None, await db.value(ended, match=match_code))


async def match_of(db: Db, player_id: str) -> str | None:
    """The code of the match for which their seat is kept."""
    return cast(str | None, await db.value("SELECT match_code FROM seats WHERE player_id = :player", player=player_id))


async def seated_in(db: Db, code: str) -> list[Seat]:
    room = await find_room(db, code)
    return room.seated if room else []


async def waiting_rooms(db: Db, node_id: str) -> list[str]:
    """Those whose first seat is on this node, the longest waiting first."""
    # Without `+ 0`, SQLite goes through all rooms by age.
    return await db.column(
        """SELECT code FROM rooms WHERE waiting AND :node = (SELECT players.node FROM seats
            JOIN players ON players.id = seats.player_id WHERE seats.code = rooms.code ORDER BY seats.place LIMIT 1)
        ORDER BY touched_at + 0""",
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
