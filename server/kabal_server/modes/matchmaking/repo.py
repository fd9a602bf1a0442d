"""The SQL of the quick-match queues."""

from typing import NamedTuple

from kabal_server.core.database import Db


class Queueing(NamedTuple):
    game: str
    bot: bool
    mu: float | None
    sigma: float | None


async def enter_queue(db: Db, player_id: str, game: str) -> None:
    await db.run("UPDATE players SET queued = :game WHERE id = :id", id=player_id, game=game)


async def queueing_of(db: Db, player_id: str) -> Queueing | None:
    queueing = """SELECT queued AS game, bot, mu, sigma FROM players
        LEFT JOIN ratings ON player_id = id AND game = queued WHERE id = :id AND queued IS NOT NULL"""
    return await db.row(Queueing, queueing, id=player_id)


async def queueing_among(db: Db, players: list[str]) -> dict[str, str]:
    """The game that each waits for."""
    listed = "SELECT id, queued FROM players WHERE id IN :players AND queued IS NOT NULL"
    return {row["id"]: row["queued"] for row in await db.all(listed, players=players)}
