"""The SQL of the quick-match queues."""

from typing import NamedTuple

from kabal_server.core.database import Db


class Queueing(NamedTuple):
    id: str
    game: str
    bot: bool


async def enter_queue(db: Db, player_id: str, game: str) -> None:
    await db.run("UPDATE players SET queued = :game WHERE id = :id", id=player_id, game=game)


async def queueing_among(db: Db, players: list[str]) -> dict[str, Queueing]:
    listed = "SELECT id, queued AS game, bot FROM players WHERE id IN :players AND queued IS NOT NULL"
    return {row.id: row for row in await db.rows(Queueing, listed, players=players)}
