"""What one run achieved: the personal bests that it set, and where it stands."""

from kabal_engine import Refusal
from kabal_protocol.stats import Among, BeatenBest, Place, Placing
from kabal_server.contests.contest import Contest, Run
from kabal_server.contests.kind import Kind, Kinds
from kabal_server.contests.repo import contest_by_id
from kabal_server.core.database import Db
from kabal_server.core.days import day_of
from kabal_server.rankings import repo as rankings_repo
from kabal_server.rankings.boards import rank_on
from kabal_server.rankings.entries import board_key

from . import stats_repo
from .stats_repo import EarlierWins


async def placing_of(db: Db, kinds: Kinds, run: Run) -> Placing:
    if run.outcome is None:
        raise Refusal.of("not_now.run_live")
    contest, public = await contest_by_id(db, run.contest_id), kinds.names(lambda kind: kind.public)
    kind = kinds.of(contest)
    past_daily = await stats_repo.past_daily_in(db, contest)
    earlier = await stats_repo.wins_before(db, public, contest, run)
    fresh_win = await stats_repo.is_fresh_win(db, public, run)
    places = [await _in_contest(db, kind, contest, run), *await _on_boards(db, contest, run)]
    if past_daily:
        places.append(await _on_past_board(db, board_key(contest.game, "daily", past_daily), run))
    if fresh_win and earlier.wins:
        places.append(Place(among="own", rank=earlier.faster + 1, of=earlier.wins + 1))
    return Placing(
        run=run.id,
        game=contest.game,
        grade=contest.grade,
        practice=not kind.public,
        date=contest.day or past_daily,
        first_win=fresh_win and not earlier.wins,
        bests=_beaten(earlier, run.ms or 0, run.moves or 0) if fresh_win else [],
        fastest_ms=earlier.least_ms,
        places=[place for place in places if place],
    )


def _beaten(earlier: EarlierWins, ms: int, moves: int) -> list[BeatenBest]:
    bests = []
    if earlier.least_ms is not None and ms < earlier.least_ms:
        bests.append(BeatenBest(measure="time", previous=earlier.least_ms))
    elif earlier.least_ms_at_grade is not None and ms < earlier.least_ms_at_grade:
        bests.append(BeatenBest(measure="time_at_grade", previous=earlier.least_ms_at_grade))
    if earlier.least_moves is not None and moves < earlier.least_moves:
        bests.append(BeatenBest(measure="moves", previous=earlier.least_moves))
    return bests


async def _in_contest(db: Db, kind: Kind, contest: Contest, run: Run) -> Place | None:
    """While a race goes on, only a win has a place: those who are still playing may pass any other run."""
    undecided = kind.simultaneous and run.rank is None and run.outcome != "won"
    if not kind.public or contest.day or undecided or run.status == "struck":
        return None
    field = await stats_repo.field_of(db, run)
    runs = field.entered if kind.simultaneous else field.ended
    return Place(among="contest", rank=run.rank or field.better + 1, of=runs) if runs > 1 else None


async def _on_boards(db: Db, contest: Contest, run: Run) -> list[Place]:
    boards: dict[Among, str] = {
        "daily": board_key(contest.game, "daily", contest.day),
        "week": board_key(contest.game, "week", day_of(run.created_wall)),
        "fastest": board_key(contest.game, "fastest"),
    }
    held = await stats_repo.boards_held_by(db, run.id)
    return [
        Place(among=among, rank=rank, of=await rankings_repo.size_of(db, board))
        for among, board in boards.items()
        if board in held and (rank := await rank_on(db, board, run.player_id))
    ]


async def _on_past_board(db: Db, board: str, run: Run) -> Place | None:
    if not (others := await rankings_repo.size_of(db, board)):
        return None
    better = await rankings_repo.count_better(db, board, rankings_repo.Place(run.score or 0, run.player_id))
    return Place(among="past_daily", rank=better + 1, of=others + 1)
