"""The requests that play the daily and ask about it."""

from kabal_engine import Game, find_game
from kabal_protocol import messages, requests
from kabal_server.accounts.players import find_player
from kabal_server.contests.contest import Contest
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.days import DAY_MS, day_of, start_of
from kabal_server.core.routing import Answer, Caller, Router, Show
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.deals.dealer import Dealer, Secret
from kabal_server.modes.practice.practice import start_practice

from . import repo, views
from .daily import DAILY, SETTINGS


def register(router: Router, contests: Contests, dealer: Dealer, max_page: int) -> None:
    contests.kinds.add(DAILY)

    async def open_daily(tx: Transaction, game: Game, day: str) -> Contest:
        deal, midnight = await dealer.deal(tx, game, "daily", []), start_of(day) + DAY_MS
        # A run begun just before midnight has its full hour, and the seed must outlast it.
        closes = midnight + SETTINGS.limit_ms
        return await contests.open(tx, DAILY, game, deal, SETTINGS, day=day, entry_wall=midnight, closes_wall=closes)

    @router.command(requests.PlayDaily, cancels_wait=True)
    async def play(tx: Transaction, caller: Caller, request: requests.PlayDaily) -> Answer:
        player_id, game, today = caller.player_id, find_game(request.game), day_of(tx.wall)
        attempt = await repo.current_attempt(tx.db, player_id, game.id, today)
        if attempt and not attempt.outcome and request.date in (None, attempt.day):
            return Show(attempt.run_id)
        if request.date and request.date != today:
            past = await views.closed_daily(tx.db, game, request.date)
            return await start_practice(tx, contests, player_id, game, Secret(past.seed or "", past.line), past.undo)
        await contests.check_free(tx.db, player_id)
        await tx.db.lock(f"daily {game.id}")
        contest = await repo.daily_of(tx.db, game.id, today) or await open_daily(tx, game, today)
        return Show(await contests.enter(tx, contest.id, player_id))

    @router.query(requests.GetDailies)
    async def dailies(at: Snapshot, caller: Caller, request: requests.GetDailies) -> messages.Dailies:
        player_id = (await find_player(at.db, request.player)).id if request.player else caller.player_id
        return await views.dailies_for(at, player_id or None)

    @router.query(requests.GetDailyRuns)
    async def runs(at: Snapshot, caller: Caller, request: requests.GetDailyRuns) -> messages.DailyRuns:
        return await views.daily_runs(at.db, find_game(request.game), request.date, request.after, max_page)
