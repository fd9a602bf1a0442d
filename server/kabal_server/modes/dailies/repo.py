"""The SQL of dailies."""

from typing import NamedTuple

from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import CONTESTS
from kabal_server.core.database import Db


class Attempt(NamedTuple):
    run_id: str
    day: str
    outcome: str | None


async def daily_of(db: Db, game: str, day: str) -> Contest | None:
    return await db.row(Contest, f"{CONTESTS} WHERE game = :game AND day = :day", game=game, day=day)


async def current_attempt(db: Db, player_id: str, game: str, today: str) -> Attempt | None:
    """Yesterday's if it is still live, or else today's."""
    return await db.row(
        Attempt,
        """SELECT runs.id AS run_id, runs.day, runs.outcome FROM runs JOIN contests ON contests.id = runs.contest_id
        WHERE runs.player_id = :id AND contests.game = :game AND runs.day IS NOT NULL
            AND (runs.day = :today OR runs.outcome IS NULL)
        ORDER BY runs.outcome IS NULL DESC LIMIT 1""",
        id=player_id,
        game=game,
        today=today,
    )
