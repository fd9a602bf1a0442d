"""Drawing each day's deal."""

from contextlib import suppress

from kabal_engine import GAMES, Game
from kabal_server.contests.contest import Contest
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.clock import Clock
from kabal_server.core.days import DAY_MS, day_of, start_of
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.deals.dealer import Dealer, NoDeal

from . import repo
from .daily import DAILY, SETTINGS


async def todays_daily(tx: Transaction, contests: Contests, dealer: Dealer, game: Game) -> Contest:
    """It is opened if need be. Raises NoDeal."""
    today = day_of(tx.wall)
    await tx.db.lock(f"daily {game.id}")
    if contest := await repo.daily_of(tx.db, game.id, today):
        return contest
    deal, midnight = await dealer.deal(tx, game, "daily", []), start_of(today) + DAY_MS
    # A run begun just before midnight has its full hour, and the seed must outlast it.
    closes = midnight + SETTINGS.limit_ms
    return await contests.open(tx, DAILY, game, deal, SETTINGS, day=today, entry_wall=midnight, closes_wall=closes)


def open_each_day(
    scheduler: Scheduler, transactions: Transactions, clock: Clock, contests: Contests, dealer: Dealer
) -> None:
    """So that a daily shows its grade before anyone plays it, and a day on which nobody did can be played later."""
    opened: dict[str, str | None] = {}

    def unopened() -> list[Game]:
        today = day_of(clock.wall_ms())
        return [game for game in GAMES.values() if opened.get(game.id) != today]

    async def open_due() -> None:
        for game in unopened():
            with suppress(NoDeal):
                opened[game.id] = (await transactions.write(todays_daily, contests, dealer, game)).day

    scheduler.every(1000, open_due, unopened)
