"""The daily: one deal for each game and UTC day, and one ranked attempt a player."""

from typing import Final

from kabal_engine import GAMES, Game, Refusal
from kabal_protocol.listings import DailyStatus
from kabal_protocol.messages import Dailies, DailyRuns
from kabal_protocol.parts import Finish, Settings
from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import contest_by_id, live_run_of
from kabal_server.contests.starting import check_free, open_contest, start_practice, start_run
from kabal_server.contests.views import FINISHES
from kabal_server.core.days import DAY_MS, day_of, start_of
from kabal_server.core.transaction import Act
from kabal_server.deals.dealer import Secret
from kabal_server.modes.rooms import seating as rooms
from kabal_server.rankings.boards import rank_on, size_of
from kabal_server.rankings.entries import board_key
from kabal_server.rankings.streaks import streak_of
from kabal_server.store import Db

SETTINGS: Final = Settings(limit_ms=3_600_000)


async def play_daily(act: Act, player_id: str, game: Game, date: str | None) -> str:
    """The id of the run to show."""
    today = day_of(act.wall)
    live = await live_run_of(act.db, player_id)
    if (
        live
        and live.day
        and date in (None, live.day)
        and (await contest_by_id(act.db, live.contest_id)).game == game.id
    ):
        return live.id
    if date not in (None, today):
        past = await _closed_daily(act.db, game, date or today)
        return await start_practice(act, player_id, game, Secret(past.seed or "", past.line), SETTINGS.engine_undo)

    await check_free(act, player_id)
    await act.db.lock(f"daily {game.id}")
    contest = await _find(act.db, game.id, today) or await _open(act, game, today)
    await act.db.lock(contest.id)
    if await act.db.one("SELECT 1 FROM runs WHERE contest_id = :id AND player_id = :own", id=contest.id, own=player_id):
        raise Refusal("already_played", f"You have had your attempt at today's {game.title}. The next is at 00:00 UTC.")
    if not (await contest_by_id(act.db, contest.id)).admits(act.wall):
        raise Refusal("entry_closed", f"The daily of {today} has closed: the server's clock must have gone back.")
    await rooms.step_out(act, player_id)
    return await start_run(act, contest, player_id, act.now)


async def dailies_for(db: Db, player_id: str | None, wall: int) -> Dailies:
    today = day_of(wall)
    games = [await _status(db, game, today, player_id) for game in GAMES.values()]
    return Dailies(date=today, next_in_ms=DAY_MS - wall % DAY_MS, games=games)


async def daily_runs(db: Db, game: Game, date: str, after: str | None, limit: int) -> DailyRuns:
    contest = await _closed_daily(db, game, date)
    page = f"{FINISHES} WHERE contest_id = :id AND player_id > :after ORDER BY player_id LIMIT :limit"
    rows = await db.all(page, id=contest.id, after=after or "", limit=limit + 1)
    runs = [Finish(**row) for row in rows[:limit]]
    more = runs[-1].player if len(rows) > limit else None
    return DailyRuns(contest=contest.id, game=game.id, date=date, seed=contest.seed or "", runs=runs, after=more)


async def _open(act: Act, game: Game, day: str) -> Contest:
    midnight = start_of(day) + DAY_MS
    deal = await act.dealer.deal(act, game, "daily", [])
    # A run begun just before midnight has its full hour, and the seed must outlast it.
    terms = {"day": day, "entry_wall": midnight, "closes_wall": midnight + SETTINGS.limit_ms}
    return await open_contest(act, "daily", game, deal, SETTINGS, **terms)


async def _find(db: Db, game: str, day: str) -> Contest | None:
    row = await db.one("SELECT * FROM contests WHERE game = :game AND day = :day", game=game, day=day)
    return Contest(**row) if row else None


async def _closed_daily(db: Db, game: Game, day: str) -> Contest:
    contest = await _find(db, game.id, day)
    if contest is None:
        raise Refusal("unknown_contest", f"There is no {game.title} daily for {day}: nobody has played one.")
    if not contest.closed:
        raise Refusal("still_open", f"The daily of {day} stays secret until 01:00 UTC on the next day.")
    return contest


async def _status(db: Db, game: Game, today: str, player_id: str | None) -> DailyStatus:
    board = board_key(game.id, "daily", today)
    status = DailyStatus(game=game.id, players=await size_of(db, board))
    if player_id is None:
        return status
    streak = await streak_of(db, player_id, game.id)
    status.streak, status.best_streak = streak.current(today), streak.best
    own = await db.one(
        f"""{FINISHES} JOIN contests ON contests.id = contest_id
        WHERE player_id = :id AND game = :game AND runs.day IS NOT NULL AND (runs.day = :today OR outcome IS NULL)
        ORDER BY runs.day LIMIT 1""",
        id=player_id,
        game=game.id,
        today=today,
    )
    status.live = own is not None and own["outcome"] is None
    if own and own["outcome"]:
        status.finish, status.rank = Finish(**own), await rank_on(db, board, player_id)
        status.share = _share_line(game, today, status.finish, status.streak)
    return status


def _share_line(game: Game, day: str, finish: Finish, streak: int) -> str:
    minutes, seconds = divmod(finish.ms // 1000, 60)
    won = finish.outcome == "won"
    filled = finish.foundation * 5 // 52
    result = f"{minutes}:{seconds:02}, {finish.moves} moves" if won else f"{finish.foundation}/52"
    flame = f", {streak}-day streak" if won and streak > 1 else ""
    return f"kabal {game.title} {day} {'🟩' * filled}{'⬜' * (5 - filled)} {result}{flame}"
