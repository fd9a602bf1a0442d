"""Deals from the stored pool of certified deals."""

from kabal_engine import Game
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transaction

from . import repo
from .dealer import NoDeal, Purpose, Secret, Shortage


class DealPool:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings

    async def deal(self, tx: Transaction, game: Game, purpose: Purpose, players: list[str]) -> Secret:
        limited = purpose != "daily" and not self._settings.no_rate_limits
        if limited and (wait_ms := await self._wait_for_rate(tx, players)):
            raise NoDeal(Shortage(game.id, purpose, wait_ms))
        reserve = {"daily": 0, "tournament": 1, "quick": 1, "casual": self._settings.pool_reserve}[purpose]
        laid_aside = purpose == "tournament" and await repo.take_deal(tx.db, repo.aside(game.id), 0)
        if (taken := laid_aside or await repo.take_deal(tx.db, game.id, reserve)) is None:
            raise NoDeal(Shortage(game.id, purpose))
        if limited:
            await repo.charge_for_deal(tx.db, players, tx.now, round(self._settings.deal_seconds * 1000))
        return taken

    async def _wait_for_rate(self, tx: Transaction, players: list[str]) -> int:
        """Until one of them may have a deal, so that a greedy player does not make their rivals wait."""
        await tx.db.lock(*players)
        limit_at = tx.later(self._settings.deal_seconds * (self._settings.deal_burst - 1))
        return max(0, await repo.least_spent(tx.db, players) - limit_at)
