"""The SQL of a player's statistics. No totals are stored: they are counted from an index of the runs."""

from typing import Final, NamedTuple, cast

from kabal_engine.grade import Grade
from kabal_engine.standings import NO_CARDS
from kabal_protocol.stats import Best
from kabal_server.contests.contest import Contest, Run
from kabal_server.core.database import Db

# These are the conditions of the indexes `counted_runs` and `rated_runs`, which hold every column that is counted.
_COUNTED: Final = "player_id = :player AND outcome <> 'stopped'"
_RATED: Final = "player_id = :player AND contest_game = :game AND rating_after IS NOT NULL"
_ALIKE: Final = "contest_game, contest_kind, contest_grade"
_SHOWN_AS: Final = "contest_game AS game, contest_kind NOT IN :public AS practice, nullif(contest_grade, '') AS grade"
# A numbered deal, a ghost's or a past daily can be rehearsed, so a win on one is no personal best.
_FRESH_WIN: Final = f"""{_COUNTED} AND outcome = 'won' AND status = 'ok' AND secret_deal
    AND (contest_kind IN :public OR contest_kind = 'practice')"""


class Count(NamedTuple):
    game: str
    practice: bool
    grade: Grade | None
    kind: str
    played: int
    won: int
    lost: int
    first_places: int


class Win(Best):
    game: str
    practice: bool
    grade: Grade | None


class Duel(NamedTuple):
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
        f"""SELECT {_SHOWN_AS}, contest_kind AS kind,
            count(*) FILTER (WHERE moves > foundation OR outcome = 'won' OR contest_kind IN :public) AS played,
            count(*) FILTER (WHERE outcome = 'won' AND status = 'ok') AS won,
            count(*) FILTER (WHERE outcome <> 'won') AS lost,
            count(*) FILTER (WHERE rank = 1 AND status = 'ok' AND score < :no_cards) AS first_places
        FROM runs WHERE {_COUNTED} GROUP BY {_ALIKE}""",
        player=player_id,
        public=public,
        no_cards=NO_CARDS,
    )


async def best_wins_of(db: Db, public: list[str], player_id: str) -> list[Win]:
    """The fastest and the shortest for each game, kind and grade. Oldest first."""
    return await db.rows(
        Win,
        f"""SELECT {_SHOWN_AS}, contest_id AS contest, id AS run, ms, moves, created_wall AS started
        FROM runs WHERE id IN (SELECT min(id) FROM runs JOIN (
                SELECT {_ALIKE}, min(ms) AS least_ms, min(moves) AS least_moves
                FROM runs WHERE {_FRESH_WIN} GROUP BY {_ALIKE}) best USING ({_ALIKE})
            WHERE {_FRESH_WIN} AND (ms = least_ms OR moves = least_moves) GROUP BY {_ALIKE}, ms = least_ms,
                moves = least_moves)
        ORDER BY id""",
        player=player_id,
        public=public,
    )


async def rated_duels_of(db: Db, player_id: str, game: str, most: int) -> list[Duel]:
    """In order: at most so many, evenly spread from the first on, and also the highest and the last to be rated."""
    total = await db.value(f"SELECT count(*) FROM runs WHERE {_RATED}", player=player_id, game=game)
    return await db.rows(
        Duel,
        f"""WITH RECURSIVE spread (run) AS (SELECT min(id) FROM runs WHERE {_RATED} UNION ALL
            SELECT (SELECT id FROM runs WHERE {_RATED} AND id > run ORDER BY id LIMIT 1 OFFSET :skipped)
            FROM spread WHERE run IS NOT NULL)
        SELECT runs.created_wall AS started, closed_wall AS closed, rating_before AS before, rating_after AS after,
            provisional
        FROM runs JOIN contests ON contests.id = contest_id WHERE runs.id IN (SELECT run FROM spread
            UNION SELECT (SELECT id FROM runs WHERE {_RATED} ORDER BY rating_after DESC, id LIMIT 1)
            UNION SELECT (SELECT runs.id FROM runs JOIN contests ON contests.id = contest_id WHERE {_RATED}
                AND turn >= coalesce((SELECT turn FROM ratings WHERE player_id = :player AND game = :game), 0)
                ORDER BY runs.id DESC LIMIT 1))
        ORDER BY turn, runs.id""",
        player=player_id,
        game=game,
        skipped=max(0, total - 1) // most,
    )


async def is_fresh_win(db: Db, public: list[str], run: Run) -> bool:
    """Whether it can be a personal best."""
    fresh = f"SELECT 1 FROM runs WHERE id = :run AND {_FRESH_WIN}"
    return await db.exists(fresh, player=run.player_id, public=public, run=run.id)


async def past_daily_in(db: Db, contest: Contest) -> str | None:
    """The date of the daily that this contest is an unranked try at."""
    past = "SELECT day FROM contests WHERE seed = :seed AND day IS NOT NULL AND closed_wall <= :wall"
    day = await db.value(past, seed=contest.seed, wall=contest.created_wall) if contest.kind == "practice" else None
    return cast(str | None, day)


async def wins_before(db: Db, public: list[str], contest: Contest, run: Run) -> EarlierWins:
    """The player's earlier wins that the run is to be compared with."""
    # Given `id < :run`, SQLite would take the index by id, and read each run's row.
    return await db.only(
        EarlierWins,
        f"""SELECT count(*) AS wins, count(*) FILTER (WHERE ms < :ms) AS faster, min(ms) AS least_ms,
            min(moves) AS least_moves, min(ms) FILTER (WHERE contest_grade = :grade) AS least_ms_at_grade
        FROM runs WHERE {_FRESH_WIN} AND contest_game = :game AND contest_kind IN :kinds AND NOT id >= :run""",
        player=run.player_id,
        public=public,
        run=run.id,
        ms=run.ms,
        game=contest.game,
        grade=contest.grade,
        kinds=public if contest.kind in public else ["practice"],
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
