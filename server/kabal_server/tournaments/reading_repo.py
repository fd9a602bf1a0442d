"""The SQL that only the showing of a tournament needs."""

from typing import NamedTuple

from kabal_server.core.database import Db


class LastRun(NamedTuple):
    player_id: str
    id: str
    contest_id: str
    outcome: str | None
    moves: int | None
    status: str


async def last_runs(db: Db, code: str) -> list[LastRun]:
    return await db.rows(
        LastRun,
        """SELECT runs.player_id, runs.id, runs.contest_id, runs.outcome, runs.moves, runs.status
        FROM tournament_members members
        JOIN runs ON runs.contest_id = members.last_contest AND runs.player_id = members.player_id
        WHERE members.tournament = :code""",
        code=code,
    )
