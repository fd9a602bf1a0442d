"""The requests that play the daily and ask about it."""

from kabal_engine import find_game
from kabal_protocol import messages, requests, stats
from kabal_server.accounts.players import find_player
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.days import day_of
from kabal_server.core.routing import Answer, Caller, Router, Show
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.deals.dealer import Dealer, Secret
from kabal_server.modes.practice.practice import start_practice

from . import repo, views
from .calendar import calendar_of
from .daily import DAILY
from .opening import todays_daily


def register(router: Router, contests: Contests, dealer: Dealer, max_page: int) -> None:
    contests.kinds.add(DAILY)

    @router.command(requests.PlayDaily, cancels_wait=True)
    async def play(tx: Transaction, caller: Caller, request: requests.PlayDaily) -> Answer:
        player_id, game, today = caller.player_id, find_game(request.game), day_of(tx.wall)
        attempt = await repo.current_attempt(tx.db, player_id, game.id, today)
        if attempt and not attempt.outcome and request.date in (None, attempt.day):
            return Show(attempt.run_id)
        if request.date and request.date != today:
            past = await views.closed_daily(tx.db, game, request.date)
            deal = Secret(past.seed or "", past.line, past.grade)
            return await start_practice(tx, contests, player_id, game, deal, past.undo)
        await contests.check_free(tx.db, player_id)
        contest = await todays_daily(tx, contests, dealer, game)
        return Show(await contests.enter(tx, contest.id, player_id))

    @router.query(requests.GetDailies)
    async def dailies(at: Snapshot, caller: Caller, request: requests.GetDailies) -> messages.Dailies:
        player_id = (await find_player(at.db, request.player)).id if request.player else caller.player_id
        return await views.dailies_for(at, player_id or None)

    @router.query(stats.GetCalendar)
    async def calendar(at: Snapshot, caller: Caller, request: stats.GetCalendar) -> stats.Calendar:
        player_id = (await find_player(at.db, request.player)).id if request.player else caller.player_id
        own = player_id == caller.player_id
        return await calendar_of(at, find_game(request.game), request.month, player_id or None, own=own)

    @router.query(requests.GetDailyRuns)
    async def runs(at: Snapshot, caller: Caller, request: requests.GetDailyRuns) -> messages.DailyRuns:
        return await views.daily_runs(at.db, find_game(request.game), request.date, request.after, max_page)
