"""The SQL of a player's record and history."""

from typing import Any, NamedTuple

from kabal_protocol.listings import PastRun, Tally
from kabal_server.contests.kind import Kinds
from kabal_server.contests.repo import FINISH_COLUMNS, rating_change
from kabal_server.core.database import Db


class Totals(NamedTuple):
    played: int
    won: int
    lost: int
    races: int
    first_places: int


async def created_wall(db: Db, player_id: str) -> int:
    return int(await db.value("SELECT created_wall FROM players WHERE id = :id", id=player_id))


async def totals_of(db: Db, kinds: Kinds, player_id: str, game: str) -> Totals:
    return await db.only(
        Totals,
        """SELECT count(*) AS played, count(*) FILTER (WHERE runs.outcome = 'won' AND runs.status = 'ok') AS won,
            count(*) FILTER (WHERE runs.outcome <> 'won') AS lost,
            count(*) FILTER (WHERE contests.kind IN :races) AS races,
            count(*) FILTER (WHERE contests.kind IN :races AND runs.rank = 1 AND runs.status = 'ok'
                             AND runs.foundation > 0) AS first_places
        FROM runs JOIN contests ON contests.id = runs.contest_id
        WHERE runs.player_id = :id AND contests.game = :game AND contests.kind IN :public
            AND runs.outcome IS NOT NULL""",
        id=player_id,
        game=game,
        races=kinds.names(lambda kind: kind.simultaneous),
        public=kinds.names(lambda kind: kind.public),
    )


async def past_runs(db: Db, kinds: Kinds, player_id: str, before: str | None, most: int, *, own: bool) -> list[PastRun]:
    """Newest first."""

    def past_run(kind: str, code: str | None, **columns: Any) -> PastRun:
        shown_code = code if own and kinds.named(kind).shares_code else None
        return PastRun(**columns, kind=kinds.named(kind).shown_as, code=shown_code, rating=rating_change(**columns))

    return await db.rows(
        past_run,
        f"""SELECT {FINISH_COLUMNS}, contests.game, contests.kind, contests.code, runs.day AS date,
            runs.created_wall AS started, contests.closed_wall IS NOT NULL AS closed
        FROM runs JOIN players ON players.id = runs.player_id JOIN contests ON contests.id = runs.contest_id
        WHERE runs.player_id = :id AND runs.id < :before AND runs.outcome IS NOT NULL AND contests.kind IN :kinds
        ORDER BY runs.id DESC LIMIT :most""",
        id=player_id,
        kinds=kinds.names(lambda kind: own or kind.public),
        before=before or "~",
        most=most,
    )


async def tallies(db: Db, player_id: str, rival_id: str) -> list[Tally]:
    return await db.rows(
        Tally,
        """SELECT contests.game, count(*) FILTER (WHERE mine.rank < theirs.rank) AS wins,
            count(*) FILTER (WHERE mine.rank = theirs.rank) AS draws,
            count(*) FILTER (WHERE mine.rank > theirs.rank) AS losses
        FROM runs mine JOIN contests ON contests.id = mine.contest_id
        JOIN runs theirs ON theirs.contest_id = mine.contest_id AND theirs.player_id = :rival
        WHERE mine.player_id = :player AND mine.id <> theirs.id AND mine.rank IS NOT NULL
            AND mine.moves + theirs.moves > 0 AND mine.status <> 'struck' AND theirs.status <> 'struck'
        GROUP BY contests.game ORDER BY contests.game""",
        player=player_id,
        rival=rival_id,
    )
