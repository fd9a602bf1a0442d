"""The SQL of a player's statistics. Nothing is stored for them: they are worked out from the runs when asked for."""

from typing import Final, NamedTuple, cast

from kabal_engine.grade import Grade
from kabal_protocol.stats import Best
from kabal_server.contests.contest import Contest, Run
from kabal_server.core.database import Db

_PLAYERS_RUNS: Final = "FROM runs JOIN contests ON contests.id = runs.contest_id WHERE runs.player_id = :player"
_PAST_DAILY: Final = """SELECT daily.day FROM contests daily WHERE daily.seed = contests.seed AND daily.day IS NOT NULL
    AND daily.closed_wall <= contests.created_wall AND contests.kind = 'practice'"""
# A numbered deal, a ghost's or a past daily can be rehearsed, so a win on one is no personal best.
_FRESH_WINS: Final = f"""SELECT runs.id AS run, runs.ms, runs.moves, runs.created_wall AS started, contests.game,
    contests.id AS contest, contests.kind NOT IN :public AS practice, contests.grade {_PLAYERS_RUNS}
    AND runs.outcome = 'won' AND runs.status = 'ok' AND contests.seed IS NOT NULL
    AND (contests.kind IN :public OR contests.kind = 'practice' AND NOT EXISTS ({_PAST_DAILY}))"""


class Count(NamedTuple):
    game: str
    practice: bool
    grade: Grade | None
    played: int
    won: int


class Win(NamedTuple):
    game: str
    practice: bool
    grade: Grade | None
    contest: str
    run: str
    ms: int
    moves: int
    started: int

    @property
    def best(self) -> Best:
        return Best(contest=self.contest, run=self.run, ms=self.ms, moves=self.moves, started=self.started)


class Duel(NamedTuple):
    game: str
    started: int
    closed: int
    before: int
    after: int
    provisional: bool


class EarlierWins(NamedTuple):
    wins: int
    faster: int
    least_ms: int | None
    least_moves: int | None
    least_ms_at_grade: int | None


class Field(NamedTuple):
    """The runs of one contest."""

    entered: int
    ended: int
    better: int


async def counts_of(db: Db, public: list[str], player_id: str) -> list[Count]:
    """Autoplay sends cards home by itself, so practice with no other move in it was only looked at."""
    return await db.rows(
        Count,
        f"""SELECT game, practice, grade, count(*) AS played, count(*) FILTER (WHERE won) AS won
        FROM (SELECT contests.game, contests.kind NOT IN :public AS practice, contests.grade,
                runs.outcome = 'won' AND runs.status = 'ok' AS won {_PLAYERS_RUNS} AND runs.outcome <> 'stopped'
            AND (contests.kind IN :public OR runs.moves > runs.foundation OR runs.outcome = 'won')) ended
        GROUP BY game, practice, grade""",
        player=player_id,
        public=public,
    )


async def best_wins_of(db: Db, public: list[str], player_id: str) -> list[Win]:
    """The fastest and the shortest for each game and grade, in practice and out of it. Oldest first."""
    return await db.rows(
        Win,
        f"""SELECT game, practice, grade, contest, run, ms, moves, started FROM (
            SELECT game, practice, grade, contest, run, ms, moves, started,
                row_number() OVER (PARTITION BY game, practice, grade ORDER BY ms, run) AS by_time,
                row_number() OVER (PARTITION BY game, practice, grade ORDER BY moves, run) AS by_moves
            FROM ({_FRESH_WINS}) wins) numbered
        WHERE by_time = 1 OR by_moves = 1 ORDER BY run""",
        player=player_id,
        public=public,
    )


async def rated_duels_of(db: Db, player_id: str, most: int) -> list[Duel]:
    """In order, for each game: so many, evenly spread and ending with the last, and also the first and the highest."""
    return await db.rows(
        Duel,
        f"""SELECT game, started, closed, before, after, provisional FROM (
            SELECT contests.game, runs.created_wall AS started, contests.closed_wall AS closed,
                runs.rating_before AS before, runs.rating_after AS after, runs.provisional,
                row_number() OVER (PARTITION BY contests.game ORDER BY contests.turn, runs.id) AS number,
                row_number() OVER (PARTITION BY contests.game ORDER BY runs.rating_after DESC, runs.id) AS by_rating,
                count(*) OVER (PARTITION BY contests.game) AS total
            {_PLAYERS_RUNS} AND runs.rating_after IS NOT NULL) duels
        WHERE number = 1 OR by_rating = 1 OR number * :most / total <> (number - 1) * :most / total ORDER BY number""",
        player=player_id,
        most=most,
    )


async def is_fresh_win(db: Db, public: list[str], run: Run) -> bool:
    """Whether it can be a personal best."""
    return await db.exists(f"{_FRESH_WINS} AND runs.id = :run", player=run.player_id, public=public, run=run.id)


async def past_daily_in(db: Db, contest_id: str) -> str | None:
    """The date of the daily that this contest is an unranked try at."""
    found = f"SELECT ({_PAST_DAILY} LIMIT 1) AS day FROM contests WHERE id = :id"
    return cast(str | None, await db.value(found, id=contest_id))


async def wins_before(db: Db, public: list[str], contest: Contest, run: Run) -> EarlierWins:
    """The player's earlier wins that the run is to be compared with."""
    return await db.only(
        EarlierWins,
        f"""SELECT count(*) AS wins, count(*) FILTER (WHERE ms < :ms) AS faster, min(ms) AS least_ms,
            min(moves) AS least_moves, min(ms) FILTER (WHERE grade = :grade) AS least_ms_at_grade
        FROM ({_FRESH_WINS} AND runs.id < :run AND contests.game = :game) wins WHERE practice = :practice""",
        player=run.player_id,
        public=public,
        run=run.id,
        ms=run.ms,
        game=contest.game,
        grade=contest.grade,
        practice=contest.kind not in public,
    )


async def field_of(db: Db, run: Run) -> Field:
    return await db.only(
        Field,
        """SELECT count(*) AS entered, count(outcome) AS ended,
            count(*) FILTER (WHERE score < :score AND status <> 'struck') AS better FROM runs WHERE contest_id = :id""",
        id=run.contest_id,
        score=run.score,
    )


async def boards_held_by(db: Db, run_id: str) -> list[str]:
    """Those on which it is its player's entry."""
    return await db.column("SELECT board FROM entries WHERE run_id = :run", run=run_id)
