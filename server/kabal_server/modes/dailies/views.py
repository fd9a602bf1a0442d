"""Dailies as they are shown: where a player stands in today's, and every run of a closed one."""

from kabal_engine import GAMES, Game, Refusal
from kabal_engine.wording import Sentence
from kabal_protocol.listings import DailyResult, DailyStatus
from kabal_protocol.messages import Dailies, DailyRuns
from kabal_protocol.parts import Finish, phrase_of
from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import finish_of, finishes_in, run_in
from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS, day_of, start_of
from kabal_server.core.transaction import Snapshot
from kabal_server.rankings.boards import rank_on
from kabal_server.rankings.entries import board_key
from kabal_server.rankings.repo import size_of
from kabal_server.rankings.streaks import streak_on

from . import repo


async def dailies_for(at: Snapshot, player_id: str | None) -> Dailies:
    today = day_of(at.wall)
    games = [await _status(at.db, game, today, player_id) for game in GAMES.values()]
    return Dailies(date=today, next_in_ms=DAY_MS - at.wall % DAY_MS, games=games)


async def daily_runs(db: Db, game: Game, date: str, after: str | None, limit: int) -> DailyRuns:
    contest = await closed_daily(db, game, date)
    runs = await finishes_in(db, contest.id, after or "", limit + 1)
    more = runs[limit - 1].player if len(runs) > limit else None
    return DailyRuns(
        contest=contest.id, game=game.id, date=date, seed=contest.seed or "", runs=runs[:limit], after=more
    )


async def closed_daily(db: Db, game: Game, day: str) -> Contest:
    contest = await repo.daily_of(db, game.id, day)
    if contest is None:
        raise Refusal.of("unknown_contest.daily", game=game.title, date=day)
    if not contest.closed:
        raise Refusal.of("still_open.daily", date=day)
    return contest


async def _status(db: Db, game: Game, today: str, player_id: str | None) -> DailyStatus:
    board = board_key(game.id, "daily", today)
    contest = await repo.daily_of(db, game.id, today)
    status = DailyStatus(game=game.id, players=await size_of(db, board), grade=contest.grade if contest else None)
    if player_id is None:
        return status
    status.streak, status.best_streak = await streak_on(db, player_id, game.id, today)
    attempt = await repo.current_attempt(db, player_id, game.id, today)
    status.live = attempt is not None and attempt.outcome is None
    if result := await _result(db, game, today, player_id):
        status.finish, status.rank = result.finish, result.rank
        status.share, status.share_phrase = result.share, result.share_phrase
    status.yesterday = await _result(db, game, day_of(start_of(today) - DAY_MS), player_id)
    return status


async def _result(db: Db, game: Game, day: str, player_id: str) -> DailyResult | None:
    contest = await repo.daily_of(db, game.id, day)
    run = await run_in(db, contest.id, player_id) if contest else None
    if run is None or run.outcome is None:
        return None
    board, finish = board_key(game.id, "daily", day), Finish(**dict(await finish_of(db, run.id)))
    streak, _ = await streak_on(db, player_id, game.id, day)
    share = _share_line(game, day, finish, streak)
    return DailyResult(
        date=day,
        players=await size_of(db, board),
        finish=finish,
        rank=await rank_on(db, board, player_id),
        share=share,
        share_phrase=phrase_of(share),
    )


def _share_line(game: Game, day: str, finish: Finish, streak: int) -> Sentence:
    minutes, seconds = divmod(finish.ms // 1000, 60)
    filled = finish.foundation * 5 // 52
    daily = f"{game.title} {day} {'🟩' * filled}{'⬜' * (5 - filled)}"
    if finish.outcome != "won":
        return Sentence.of("share.lost", daily=daily, cards=finish.foundation)
    win = f"{daily} {minutes}:{seconds:02}"
    if streak > 1:
        return Sentence.of("share.streak", win=win, moves=finish.moves, days=streak)
    return Sentence.of("share.won", win=win, moves=finish.moves)
