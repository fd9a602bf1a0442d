"""The SQL of the house bots."""

from typing import NamedTuple

from kabal_protocol.parts import Level
from kabal_server.core.database import Db


class HouseBot(NamedTuple):
    id: str
    level: Level
    busy: bool = True


async def house_bots(db: Db) -> list[HouseBot]:
    return await db.rows(
        HouseBot,
        """SELECT id, house AS level, EXISTS (SELECT 1 FROM seats WHERE seats.player_id = players.id)
            OR EXISTS (SELECT 1 FROM runs WHERE runs.player_id = players.id AND runs.outcome IS NULL) AS busy
        FROM players WHERE house IS NOT NULL ORDER BY id""",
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
