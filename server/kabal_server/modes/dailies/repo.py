"""The SQL of dailies."""

from typing import NamedTuple, cast

from kabal_protocol.parts import Finish, Outcome
from kabal_protocol.stats import CalendarDay
from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import CONTESTS, FINISHES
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


async def dailies_in(db: Db, game: str, month: str) -> dict[str, CalendarDay]:
    """By contest, in order, and as yet with no players."""
    rows = await db.all(
        """SELECT id, day AS date, grade, closed_wall IS NOT NULL AS closed FROM contests
        WHERE game = :game AND day BETWEEN :first AND :last ORDER BY day""",
        game=game,
        first=f"{month}-01",
        last=f"{month}-31",
    )
    return {row["id"]: CalendarDay(**row, players=0) for row in rows}


async def first_day(db: Db, game: str) -> str | None:
    earliest = "SELECT min(day) FROM contests WHERE game = :game AND day IS NOT NULL"
    return cast(str | None, await db.value(earliest, game=game))


async def board_sizes(db: Db, boards: list[str]) -> dict[str, int]:
    counted = "SELECT board, count(*) AS size FROM entries WHERE board IN :boards GROUP BY board"
    return {row["board"]: row["size"] for row in await db.all(counted, boards=boards)}


async def finishes_of(db: Db, player_id: str, contest_ids: list[str]) -> dict[str, Finish]:
    """By contest."""
    theirs = f"{FINISHES} WHERE runs.contest_id IN :ids AND runs.player_id = :player AND runs.outcome IS NOT NULL"
    return {it.contest: it for it in await db.rows(Finish, theirs, ids=contest_ids, player=player_id)}


async def unranked_outcomes(db: Db, player_id: str, game: str, first_run_id: str) -> dict[str, Outcome]:
    """By the daily's date: a win if there was one, or else how the last try ended."""
    rows = await db.all(
        """SELECT daily.day, runs.outcome FROM runs JOIN contests ON contests.id = runs.contest_id
        JOIN contests daily ON daily.seed = contests.seed AND daily.day IS NOT NULL
        WHERE runs.player_id = :player AND runs.id >= :first AND contests.game = :game AND contests.kind = 'practice'
            AND daily.closed_wall <= runs.created_wall AND runs.moves > 0
        ORDER BY runs.outcome = 'won', runs.id""",
        player=player_id,
        game=game,
        first=first_run_id,
    )
    return {row["day"]: row["outcome"] for row in rows}
