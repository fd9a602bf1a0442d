"""The SQL of the house bots."""

from typing import Final, NamedTuple

from kabal_protocol.parts import Level
from kabal_server.contests.repo import LIVE_RUN_OF_PLAYER
from kabal_server.core.causes_repo import Due
from kabal_server.core.database import Db

ABSENT: Final = Due(
    "players",
    "house IS NOT NULL AND coalesce(node, '') = '' AND EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)",
)


class HouseBot(NamedTuple):
    id: str
    level: Level
    busy: bool = True
    resting: bool = False
    """Whether it only waits for a rematch."""
    borrower: str | None = None
    """A keyed hash of its rival's address. It goes with the bot's seat."""


async def house_bots(db: Db) -> list[HouseBot]:
    return await db.rows(
        HouseBot,
        """SELECT players.id, players.house AS level, seats.code IS NOT NULL OR runs.id IS NOT NULL AS busy,
            runs.id IS NULL AND rooms.contest_id IS NOT NULL AND NOT rooms.waiting AND seats.match_code IS NULL
                AS resting,
            seats.borrower
        FROM players LEFT JOIN seats ON seats.player_id = players.id LEFT JOIN rooms ON rooms.code = seats.code
        LEFT JOIN runs ON runs.player_id = players.id AND runs.outcome IS NULL
        WHERE players.house IS NOT NULL ORDER BY players.house, players.id""",
    )


async def absent_bots(db: Db, node_id: str) -> list[HouseBot]:
    """Those that have a seat but no connection, unless their rival is on another node."""
    return await db.rows(
        HouseBot,
        """SELECT players.id, players.house AS level FROM players JOIN seats own ON own.player_id = players.id
        WHERE players.house IS NOT NULL AND players.node IS NULL AND NOT EXISTS (SELECT 1 FROM seats
            JOIN players rival ON rival.id = seats.player_id WHERE seats.code = own.code AND rival.node <> :node)""",
        node=node_id,
    )


async def set_level(db: Db, bot_id: str, level: Level) -> None:
    await db.run("UPDATE players SET house = :level WHERE id = :id", id=bot_id, level=level)


async def unrate_live_duel(db: Db, bot_id: str) -> None:
    await db.lock(bot_id)
    live = f"SELECT contest_id FROM runs WHERE {LIVE_RUN_OF_PLAYER}"
    await db.run(f"UPDATE contests SET rated = FALSE WHERE id = ({live})", player=bot_id)


async def note_borrower(db: Db, bot_id: str, borrower: str) -> None:
    await db.run("UPDATE seats SET borrower = :borrower WHERE player_id = :id", id=bot_id, borrower=borrower)
