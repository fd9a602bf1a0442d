"""What one network address may do: its connections, new accounts, guesses at codes, and reading."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Final

from kabal_engine import Refusal
from kabal_server.cluster.hub import Hub
from kabal_server.core.rate_limit import Rate
from kabal_server.core.settings import ServerSettings

QUERY_COST: Final = 10
"""How many requests for a static file one query of the database counts as."""
HINT_COST: Final = 50
QUERIES_AT_ONCE: Final = 2
"""Fewer than the store has readers, so that a crowd at the boards cannot delay the start of a race."""
_WRONG_GUESSES: Final = ("unknown_room", "unknown_contest", "unknown_tournament", "unknown_club", "bad_code")


class AddressLimits:
    def __init__(self, settings: ServerSettings, hub: Hub, now: Callable[[], int]) -> None:
        self._settings, self._hub, self._now = settings, hub, now
        self._connections: Counter[str] = Counter()
        self._queries = asyncio.Semaphore(QUERIES_AT_ONCE)

    def enter(self, address: str) -> bool:
        if self._connections[address] >= self._settings.connections_per_address and not self._settings.no_rate_limits:
            return False
        self._connections[address] += 1
        return True

    def is_crowded(self, address: str) -> bool:
        return 2 * self._connections[address] > self._settings.connections_per_address

    def leave(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    async def new_account(self, address: str) -> None:
        rate = Rate(self._settings.account_burst, self._settings.accounts_per_hour / 3600)
        if not await self._take(f"accounts {address}", rate, 1):
            raise Refusal.of("rate_limited.new_players")

    async def spend(self, address: str, name: str, rate: Rate) -> bool:
        """Against a limit that a feature sets for itself."""
        return await self._take(f"{name} {address}", rate, 1)

    async def affords(self, address: str, cost: int) -> bool:
        rate = Rate(self._settings.request_burst, self._settings.requests_per_second)
        return await self._take(f"requests {address}", rate, min(cost, rate.burst))

    async def request(self, address: str, cost: int = 1) -> None:
        if not await self.affords(address, cost):
            raise Refusal.of("rate_limited.requests")

    @asynccontextmanager
    async def query(self, address: str) -> AsyncIterator[None]:
        await self.request(address, QUERY_COST)
        async with self._queries:
            yield

    @asynccontextmanager
    async def guess(self, address: str) -> AsyncIterator[None]:
        """Around anything that tries a code. Only wrong ones count, but once they are spent none is tried."""
        rate, key = Rate(self._settings.guess_burst, self._settings.guesses_per_hour / 3600), f"guesses {address}"
        if not await self._take(key, rate, 0):
            raise Refusal.of("rate_limited.wrong_codes")
        try:
            yield
        except Refusal as refusal:
            if refusal.code in _WRONG_GUESSES:
                await self._take(key, rate, 1)
            raise

    async def _take(self, key: str, rate: Rate, cost: int) -> bool:
        return self._settings.no_rate_limits or await self._hub.spend(key, rate, self._now(), cost)
