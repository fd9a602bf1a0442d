"""What earns a place on which board. One rule serves both a finish as it happens and a rebuild."""

from collections.abc import Iterator, Sequence

from kabal_protocol.parts import Board
from kabal_server.core.database import Db
from kabal_server.core.days import day_of, monday_of

from . import repo
from .rating import Rating
from .repo import BoardRun, Entry
from .streaks import Streak


def board_key(game: str, board: Board, day: str | None = None) -> str:
    period = {"daily": day, "week": day and monday_of(day)}.get(board)
    return f"{game}/{board}/{period}" if period else f"{game}/{board}"


def rating_board(game: str, *, bots: bool) -> str:
    """Bots are rated only against each other, and have a ladder of their own."""
    return f"{game}/ladder" if bots else board_key(game, "rating")


async def enter_run(db: Db, run_id: str) -> None:
    """A run has just ended."""
    if run := await repo.board_run(db, run_id):
        entries = list(_earned_by(run))
        if _extends_streak(run):
            entries.append(_streak_entry(run.player_id, run.game, await repo.days_won(db, run.player_id, run.game)))
        await repo.improve_entries(db, entries)


async def enter_ratings(db: Db, game: str, ratings: dict[str, Rating]) -> None:
    listed = await repo.listed_among(db, list(ratings))
    await repo.save_entries(db, [_rating_entry(player, game, ratings[player], bot) for player, bot in listed.items()])


async def correct_rating_entries(db: Db, game: str, players: list[str]) -> list[str]:
    """Returns the players whose entries were wrong."""
    listed = await repo.listed_among(db, players)
    ratings = await repo.ratings_among(db, list(listed), game)
    right = {_rating_entry(player, game, it.rating, listed[player]) for player, it in ratings.items()}
    stored = set(await repo.entries_among(db, [rating_board(game, bots=bots) for bots in (False, True)], players))
    await repo.correct_entries(db, stored, right)
    return [entry.player_id for entry in right ^ stored]


async def refresh_player(db: Db, player_id: str) -> int:
    """Work out all of a player's entries afresh. Returns how many were wrong."""
    await db.lock(player_id)
    right, stored = await right_and_stored(db, player_id)
    await repo.correct_entries(db, stored, right)
    return len({entry.board for entry in right ^ stored})


async def right_and_stored(db: Db, player_id: str) -> tuple[set[Entry], set[Entry]]:
    """The entries that a player should have, and those that they have."""
    right = set(_best_of(await repo.board_runs_of(db, player_id)))
    for bot in (await repo.listed_among(db, [player_id])).values():
        right |= {_rating_entry(player_id, it.game, it.rating, bot) for it in await repo.ratings_of(db, player_id)}
    return right, set(await repo.entries_of(db, player_id))


def _earned_by(run: BoardRun) -> Iterator[Entry]:
    """A banned or deleted player keeps their place in past dailies, which are a matter of record."""
    if run.day:
        yield Entry(board_key(run.game, "daily", run.day), run.player_id, run.score, run.id)
    elif not (run.interrupted or run.gone):
        for board in (board_key(run.game, "fastest"), board_key(run.game, "week", day_of(run.created_wall))):
            yield Entry(board, run.player_id, run.score, run.id)


def _extends_streak(run: BoardRun) -> bool:
    return run.day is not None and run.outcome == "won" and not run.gone


def _best_of(runs: Sequence[BoardRun]) -> Iterator[Entry]:
    best: dict[str, Entry] = {}
    won_days: dict[str, list[str]] = {}
    for run in runs:
        for entry in _earned_by(run):
            if entry.board not in best or entry.score < best[entry.board].score:
                best[entry.board] = entry
        if run.day and _extends_streak(run):
            won_days.setdefault(run.game, []).append(run.day)
    yield from best.values()
    yield from (_streak_entry(runs[0].player_id, game, days) for game, days in won_days.items())


def _streak_entry(player_id: str, game: str, days_won: list[str]) -> Entry:
    return Entry(board_key(game, "streak"), player_id, -Streak.of(days_won).best)


def _rating_entry(player_id: str, game: str, rating: Rating, bot: bool) -> Entry:
    return Entry(rating_board(game, bots=bot), player_id, -rating.shown)
