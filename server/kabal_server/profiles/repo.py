"""The SQL of a player's record and history."""

from typing import Any, Literal

from kabal_protocol.listings import PastRun, Tally
from kabal_protocol.requests import GetHistory
from kabal_server.contests.kind import Kinds
from kabal_server.contests.repo import FINISH_COLUMNS, rating_change
from kabal_server.contests.visibility_repo import CONTEST_IS_KNOWN
from kabal_server.core.database import Db


async def created_wall(db: Db, player_id: str) -> int:
    return int(await db.value("SELECT created_wall FROM players WHERE id = :id", id=player_id))


async def past_runs(
    db: Db, kinds: Kinds, player_id: str, reader: str, asked: GetHistory, side: Literal["<", ">"], start: str, most: int
) -> list[PastRun]:
    """Those next to the run `start`, newest first whichever way they lie."""
    own = player_id == reader and asked.practice

    def past_run(kind: str, code: str | None, **columns: Any) -> PastRun:
        shown_code = code if own and kinds.named(kind).shares_code else None
        return PastRun(**columns, kind=kinds.named(kind).shown_as, code=shown_code, rating=rating_change(**columns))

    runs = await db.rows(
        past_run,
        f"""SELECT {FINISH_COLUMNS}, contests.game, contests.kind, contests.code, runs.day AS date,
            runs.created_wall AS started, contests.closed_wall IS NOT NULL AS closed, contests.grade
        FROM runs JOIN players ON players.id = runs.player_id JOIN contests ON contests.id = runs.contest_id
        WHERE runs.player_id = :id AND runs.id {side} :start AND runs.outcome IS NOT NULL
            AND (contests.kind IN :public OR runs.moves >= :least_moves AND contests.kind IN :kinds)
            AND {CONTEST_IS_KNOWN}
        ORDER BY runs.id {"DESC" if side == "<" else "ASC"} LIMIT :most""",
        id=player_id,
        public=kinds.names(lambda kind: kind.public),
        kinds=kinds.names(lambda kind: own or kind.public),
        least_moves=0 if asked.untouched else 1,
        reader=reader,
        start=start,
        most=most,
    )
    return runs if side == "<" else runs[::-1]


async def tallies(db: Db, player_id: str, rival_id: str, reader: str) -> list[Tally]:
    """A daily gives its runs no rank, and a challenge none until it closes. Scores order them, but for held ones."""
    return await db.rows(
        Tally,
        f"""SELECT game, count(*) FILTER (WHERE own < rival) AS wins, count(*) FILTER (WHERE own = rival) AS draws,
            count(*) FILTER (WHERE own > rival) AS losses
        FROM (SELECT contests.game, coalesce(mine.rank, mine.score) AS own, coalesce(theirs.rank, theirs.score) AS rival
            FROM runs mine JOIN contests ON contests.id = mine.contest_id
            JOIN runs theirs ON theirs.contest_id = mine.contest_id AND theirs.player_id = :rival
            WHERE mine.player_id = :player AND mine.id <> theirs.id AND mine.moves + theirs.moves > 0
                AND 'stopped' NOT IN (mine.outcome, theirs.outcome)
                AND {CONTEST_IS_KNOWN}
                AND (mine.rank IS NOT NULL AND mine.status <> 'struck' AND theirs.status <> 'struck'
                     OR (mine.day IS NOT NULL OR contests.kind = 'challenge')
                        AND mine.outcome IS NOT NULL AND theirs.outcome IS NOT NULL
                        AND mine.status = 'ok' AND theirs.status = 'ok')) meetings
        GROUP BY game ORDER BY game""",
        player=player_id,
        rival=rival_id,
        reader=reader,
    )
