"""Stores the departures that come together in one transaction, for a network that fails drops a crowd at once."""

from typing import Final

from kabal_server.core.database import StoreUnavailable
from kabal_server.core.tasks import RETRY_MS, Tasks
from kabal_server.core.transaction import Transactions

from .presence import Departure, Presence

MOST_TOGETHER: Final = 50


class Departures:
    def __init__(self, presence: Presence, transactions: Transactions, tasks: Tasks) -> None:
        self._presence, self._transactions, self._tasks = presence, transactions, tasks
        self._gathering: list[Departure] = []

    def add(self, departure: Departure) -> None:
        if not 0 < len(self._gathering) < MOST_TOGETHER:
            self._gathering = []
            self._tasks.spawn(self._store(self._gathering))
        self._gathering.append(departure)

    async def _store(self, departures: list[Departure]) -> None:
        if departures is self._gathering:
            self._gathering = []
        while not self._tasks.stopped:
            try:
                await self._transactions.write(self._presence.depart, departures)
                return
            except StoreUnavailable:
                await self._tasks.sleep(RETRY_MS)
