"""The SQL of tournaments' races and runs."""

from typing import NamedTuple

from kabal_engine import Score
from kabal_engine.standings import NO_CARDS
from kabal_protocol.parts import Finish, Standing
from kabal_protocol.tournaments.formats.table import Result
from kabal_protocol.tournaments.scoresheet import result_of
from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import CONTESTS, FINISH_COLUMNS, standing_of
from kabal_server.core.database import Db


class RunStatus(NamedTuple):
    id: str
    player_id: str
    status: str
    reason: str | None = None


class LastRun(NamedTuple):
    player_id: str
    id: str
    contest_id: str
    outcome: str | None
    moves: int | None
    status: str


async def busy_among(db: Db, players: list[str], kinds: list[str]) -> set[str]:
    """Those who have a live run of one of these kinds."""
    busy = """SELECT runs.player_id FROM runs JOIN contests ON contests.id = runs.contest_id
        WHERE runs.outcome IS NULL AND runs.player_id IN :players AND contests.kind IN :kinds"""
    return set(await db.column(busy, players=players, kinds=kinds))


async def playing_in(db: Db, contest_ids: list[str], most: int) -> list[str]:
    """The runs that have neither ended nor been stopped for judging."""
    playing = "SELECT id FROM runs WHERE contest_id IN :ids AND outcome IS NULL AND stopped_at IS NULL LIMIT :most"
    return await db.column(playing, ids=contest_ids, most=most)


async def release_shared(db: Db, contest_ids: list[str], most: int) -> list[str]:
    """Let those close that were kept open for a shared deal on which no run is live any more."""
    done = await db.column(
        """SELECT id FROM contests WHERE id IN :ids AND closes_wall > 0 AND seed NOT IN
        (SELECT playing.seed FROM contests playing JOIN runs ON runs.contest_id = playing.id
         WHERE playing.id IN :ids AND runs.outcome IS NULL) ORDER BY id LIMIT :most""",
        ids=contest_ids,
        most=most,
    )
    if done:
        await db.run("UPDATE contests SET closes_wall = 0 WHERE id IN :ids", ids=done)
    return done


async def away_among(db: Db, players: list[str]) -> list[str]:
    return await db.column("SELECT id FROM players WHERE id IN :players AND node IS NULL", players=players)


async def live_contests_by_player(db: Db, contest_ids: list[str]) -> dict[str, str]:
    live = "SELECT player_id, contest_id FROM runs WHERE contest_id IN :ids AND outcome IS NULL"
    return {row["player_id"]: row["contest_id"] for row in await db.all(live, ids=contest_ids)}


async def finishing_order(db: Db, contest_id: str) -> dict[str, int]:
    """By player, for the runs that have ended."""
    ended = "SELECT player_id FROM runs WHERE contest_id = :id AND outcome IS NOT NULL ORDER BY score"
    return {player: place for place, player in enumerate(await db.column(ended, id=contest_id))}


async def limit_of(db: Db, contest_id: str) -> int:
    """How long the runs that are live may last."""
    live = "SELECT limit_at - starts_at FROM runs WHERE contest_id = :id AND outcome IS NULL LIMIT 1"
    return int(await db.value(live, id=contest_id) or 0)


async def only_no_shows_left(db: Db, contest_id: str) -> bool:
    """Whether someone has finished, and all who have not have been away since before the cards were dealt."""
    return await db.exists(
        """SELECT 1 FROM runs WHERE contest_id = :id AND outcome IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM runs live JOIN players ON players.id = live.player_id
            WHERE live.contest_id = :id AND live.outcome IS NULL
                AND (players.node IS NOT NULL OR players.away_at > live.starts_at)) LIMIT 1""",
        id=contest_id,
    )


async def results_in(db: Db, contest_ids: list[str], players: list[str] | None = None) -> dict[str, Result]:
    """By run, for those of the contests that have closed."""
    rows = await db.tuples(
        f"""SELECT runs.id, runs.outcome, runs.score, runs.moves, runs.foundation, runs.foundation_ms
        FROM contests JOIN runs ON runs.contest_id = contests.id
        WHERE contests.id IN :ids AND contests.closed_wall IS NOT NULL
            {"" if players is None else "AND runs.player_id IN :players"}""",
        ids=contest_ids,
        players=players,
    )
    return {
        run: result_of(outcome, Score(moves, 0, 0) if order == NO_CARDS else Score(moves, home, ms))
        for run, outcome, order, moves, home, ms in rows
    }


async def contests_of(db: Db, run_ids: list[str]) -> list[str]:
    return await db.column("SELECT DISTINCT contest_id FROM runs WHERE id IN :ids", ids=run_ids)


async def ended_runs(
    db: Db, code: str, player_id: str | None, most: int, number: int | None = None, after_run: str | None = None
) -> list[Standing]:
    """Newest race first, and best first within a race. `number` is a round's."""
    later = """AND log.contest <= (SELECT contest_id FROM runs WHERE id = :after)
        AND EXISTS (SELECT 1 FROM runs seen WHERE seen.id = :after AND (runs.contest_id < seen.contest_id
            OR (runs.score, runs.player_id) > (seen.score, seen.player_id)))"""
    return await db.rows(
        standing_of,
        f"""SELECT {FINISH_COLUMNS} FROM tournament_log log JOIN runs ON runs.contest_id = log.contest
        JOIN players ON players.id = runs.player_id
        WHERE log.tournament = :code AND log.contest IS NOT NULL AND runs.outcome IS NOT NULL
            AND log.round = coalesce(:round, log.round) {"AND runs.player_id = :player" if player_id else ""}
            {later if after_run else ""}
        ORDER BY log.contest DESC, runs.score, runs.player_id LIMIT :most""",
        code=code,
        round=number,
        player=player_id,
        after=after_run,
        most=most,
    )


async def finishes_among(db: Db, run_ids: list[str]) -> list[tuple[Finish, int]]:
    """Each with when its run was made."""
    return await db.rows(
        lambda created_wall, **columns: (Finish(**columns), created_wall),
        f"""SELECT {FINISH_COLUMNS}, runs.created_wall FROM runs JOIN players ON players.id = runs.player_id
        WHERE runs.id IN :ids AND runs.outcome IS NOT NULL""",
        ids=run_ids,
    )


async def closed_races(db: Db, code: str, contest_ids: list[str]) -> dict[str, Contest]:
    found = await db.rows(Contest, f"{CONTESTS} WHERE id IN :ids", ids=contest_ids)
    return {it.id: it for it in found if it.closed and it.code == code}


async def run_statuses(db: Db, code: str, run_ids: list[str]) -> list[RunStatus]:
    """Of these runs, or without any of all that have ended."""
    return await db.rows(
        RunStatus,
        f"""SELECT runs.id, runs.player_id, runs.status, runs.reason FROM contests
        JOIN runs ON runs.contest_id = contests.id
        WHERE {"runs.id IN :ids" if run_ids else "contests.code = :code"} AND runs.outcome IS NOT NULL""",
        code=code,
        ids=run_ids,
    )


async def last_runs(db: Db, code: str) -> list[LastRun]:
    return await db.rows(
        LastRun,
        """SELECT runs.player_id, runs.id, runs.contest_id, runs.outcome, runs.moves, runs.status
        FROM tournament_members members
        JOIN runs ON runs.contest_id = members.last_contest AND runs.player_id = members.player_id
        WHERE members.tournament = :code""",
        code=code,
    )
