"""What one network address may do: its connections, new accounts, guesses at codes, and reading."""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Final
from urllib.parse import urlsplit

from kabal_engine import Refusal
from kabal_server.cluster.hub import Hub
from kabal_server.core.rate_limit import Rate
from kabal_server.core.settings import ServerSettings

QUERY_COST: Final = 10
"""How many requests for a static file one query of the database counts as."""
HINT_COST: Final = 50
QUERIES_AT_ONCE: Final = 2
"""Fewer than the store has readers, so that a crowd at the boards cannot delay the start of a race."""
_WRONG_GUESSES: Final = ("unknown_room", "unknown_contest", "bad_code")


class Gate:
    def __init__(self, settings: ServerSettings, hub: Hub, now: Callable[[], int]) -> None:
        self._settings, self._hub, self._now = settings, hub, now
        self._connections: Counter[str] = Counter()
        self._queries = asyncio.Semaphore(QUERIES_AT_ONCE)

    def is_proxy(self, address: str) -> bool:
        with suppress(ValueError):
            return any(_parsed(address) in network for network in self._settings.proxies)
        return False

    def client_address(self, peer: str, forwarded_for: str = "") -> str:
        """The nearest address that is not one of our own proxies. Anything further off could be made up."""
        hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
        while hops and self.is_proxy(peer):
            peer = hops.pop()
        try:
            address = _parsed(peer)
        except ValueError:
            return "unknown"
        # One subscriber has a whole IPv6 /64 to choose from.
        return str(address if address.version == 4 else ipaddress.ip_network((int(address), 64), strict=False))

    def allows_origin(self, origin: str | None, host: str) -> bool:
        """Programs send none. A page must be our own, or one that the host has named."""
        with suppress(ValueError):
            return origin is None or origin in self._settings.origins or urlsplit(origin).netloc.lower() == host.lower()
        return False

    def enter(self, address: str) -> bool:
        if self._connections[address] >= self._settings.connections_per_address and not self._settings.no_rate_limits:
            return False
        self._connections[address] += 1
        return True

    def leave(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    async def new_account(self, address: str) -> None:
        rate = Rate(self._settings.account_burst, self._settings.accounts_per_hour / 3600)
        if not await self._take(f"accounts {address}", rate, 1):
            raise _too_many("new players")

    async def affords(self, address: str, cost: int) -> bool:
        rate = Rate(self._settings.request_burst, self._settings.requests_per_second)
        return await self._take(f"requests {address}", rate, min(cost, rate.burst))

    async def request(self, address: str, cost: int = 1) -> None:
        if not await self.affords(address, cost):
            raise _too_many("requests")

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
            raise _too_many("wrong codes")
        try:
            yield
        except Refusal as refusal:
            if refusal.code in _WRONG_GUESSES:
                await self._take(key, rate, 1)
            raise

    async def _take(self, key: str, rate: Rate, cost: int) -> bool:
        return self._settings.no_rate_limits or await self._hub.spend(key, rate, self._now(), cost)


def _too_many(things: str) -> Refusal:
    return Refusal("rate_limited", f"Too many {things} have come from your address. Try again in a little while.")


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address
