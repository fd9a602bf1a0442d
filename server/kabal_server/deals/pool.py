"""Deals from the stored pool of certified deals."""

from kabal_engine import Game
from kabal_engine.grade import Grade
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transaction

from . import repo
from .dealer import NoDeal, Purpose, Secret, Shortage
from .stock import Stock


class DealPool:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings

    async def deal(
        self, tx: Transaction, game: Game, purpose: Purpose, players: list[str], grade: Grade | None = None
    ) -> Secret:
        limited = purpose != "daily" and not self._settings.no_rate_limits
        if limited and (wait_ms := await self._wait_for_rate(tx, players)):
            raise NoDeal(Shortage(game.id, purpose, wait_ms, grade))
        reserve = {"daily": 0, "tournament": 1, "quick": 1, "casual": self._settings.pool_reserve}[purpose]
        laid_aside = purpose == "tournament" and await repo.take_deal(tx.db, Stock(game.id, grade, aside=True), 0)
        # The reserve is for dailies and quick matches, which ask for no grade.
        taken = laid_aside or await repo.take_deal(tx.db, Stock(game.id, grade), 0 if grade else reserve)
        if taken is None:
            raise NoDeal(Shortage(game.id, purpose, grade=grade))
        if limited:
            await repo.charge_for_deal(tx.db, players, tx.now, round(self._settings.deal_seconds * 1000))
        return taken

    async def _wait_for_rate(self, tx: Transaction, players: list[str]) -> int:
        """Until one of them may have a deal, so that a greedy player does not make their rivals wait."""
        await tx.db.lock(*players)
        limit_at = tx.later(self._settings.deal_seconds * (self._settings.deal_burst - 1))
        return max(0, await repo.least_spent(tx.db, players) - limit_at)
