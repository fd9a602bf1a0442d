"""What earns a place on which board. One rule serves both a finish as it happens and a rebuild."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from kabal_protocol.parts import Board
from kabal_server.core.days import day_of, monday_of
from kabal_server.store import Db, Row

from .rating import Rating
from .streaks import Streak, streak_of

_RUNS: Final = """
    SELECT runs.id, player_id, game, runs.day, runs.created_wall, outcome, score, sets_records, interrupted,
           banned OR deleted AS gone
    FROM runs JOIN contests ON contests.id = contest_id JOIN players ON players.id = player_id
    WHERE outcome IS NOT NULL AND status = 'ok' AND NOT bot
        AND (runs.day IS NOT NULL OR (sets_records AND outcome = 'won'))"""
_SAVE: Final = """
    INSERT INTO entries (board, player_id, score, run_id) VALUES (:board, :player_id, :score, :run_id)
    ON CONFLICT (board, player_id) DO UPDATE SET score = :score, run_id = :run_id"""


class Entry(NamedTuple):
    board: str
    player_id: str
    score: int
    """Lower is better."""
    run_id: str | None = None


def board_key(game: str, board: Board, day: str | None = None) -> str:
    period = {"daily": day, "week": day and monday_of(day)}.get(board)
    return f"{game}/{board}/{period}" if period else f"{game}/{board}"


async def enter_run(db: Db, run_id: str) -> None:
    """A run has just ended."""
    if run := await db.one(f"{_RUNS} AND runs.id = :id", id=run_id):
        entries = list(_earned_by(run))
        if run["day"] and run["outcome"] == "won" and not run["gone"]:
            entries.append(
                _streak_entry(run["player_id"], run["game"], await streak_of(db, run["player_id"], run["game"]))
            )
        await db.many(f"{_SAVE} WHERE entries.score > :score", [entry._asdict() for entry in entries])


async def enter_ratings(db: Db, game: str, ratings: dict[str, Rating]) -> None:
    listed = await db.column("SELECT id FROM players WHERE id IN :ids AND NOT (banned OR deleted)", ids=list(ratings))
    await db.many(_SAVE, [_rating_entry(player, game, ratings[player])._asdict() for player in listed])


async def refresh_player(db: Db, player_id: str) -> int:
    """Work out all of a player's entries afresh. Returns how many were wrong."""
    await db.lock(player_id)
    runs = await db.all(f"{_RUNS} AND player_id = :id ORDER BY runs.id", id=player_id)
    ratings = await db.all(
        "SELECT game, mu, sigma FROM ratings JOIN players ON id = player_id WHERE id = :id AND NOT (banned OR deleted)",
        id=player_id,
    )
    right = {*_best_of(runs), *(_rating_entry(player_id, it["game"], Rating(it["mu"], it["sigma"])) for it in ratings)}
    stored = {Entry(**row) for row in await db.all("SELECT * FROM entries WHERE player_id = :id", id=player_id)}
    wrong = [entry._asdict() for entry in stored - right]
    await db.many("DELETE FROM entries WHERE board = :board AND player_id = :player_id", wrong)
    await db.many(_SAVE, [entry._asdict() for entry in right - stored])
    return len({entry.board for entry in right ^ stored})


def _earned_by(run: Row) -> Iterator[Entry]:
    """A banned or deleted player keeps their place in past dailies, which are a matter of record."""
    if run["day"]:
        yield Entry(board_key(run["game"], "daily", run["day"]), run["player_id"], run["score"], run["id"])
    elif not (run["interrupted"] or run["gone"]):
        for board in (board_key(run["game"], "fastest"), board_key(run["game"], "week", day_of(run["created_wall"]))):
            yield Entry(board, run["player_id"], run["score"], run["id"])


def _best_of(runs: Sequence[Row]) -> Iterator[Entry]:
    best: dict[str, Entry] = {}
    won_days: dict[str, list[str]] = {}
    for run in runs:
        for entry in _earned_by(run):
            if entry.board not in best or entry.score < best[entry.board].score:
                best[entry.board] = entry
        if run["day"] and run["outcome"] == "won" and not run["gone"]:
            won_days.setdefault(run["game"], []).append(run["day"])
    yield from best.values()
    yield from (_streak_entry(runs[0]["player_id"], game, Streak.of(days)) for game, days in won_days.items())


def _streak_entry(player_id: str, game: str, streak: Streak) -> Entry:
    return Entry(board_key(game, "streak"), player_id, -streak.best)


def _rating_entry(player_id: str, game: str, rating: Rating) -> Entry:
    return Entry(board_key(game, "rating"), player_id, -rating.shown)
