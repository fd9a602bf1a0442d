"""What one network address may have: its connections and its new accounts."""

from collections import Counter
from collections.abc import Callable

from kabal_engine import Refusal
from kabal_server.cluster.hub import Hub
from kabal_server.core.rate_limit import Rate
from kabal_server.core.settings import ServerSettings

from .shares import Served, Shares


class AddressLimits:
    def __init__(self, settings: ServerSettings, hub: Hub, now: Callable[[], int], served: Served) -> None:
        self.settings, self._hub, self._now = settings, hub, now
        self.shares = Shares(settings, served)
        self._connections: Counter[str] = Counter()
        self._free = settings.max_connections

    def enter(self, address: str) -> bool:
        if self._connections[address] >= self._most and not self.settings.no_rate_limits:
            return False
        self._connections[address] += 1
        self._free -= 1
        return True

    def is_crowded(self, address: str) -> bool:
        return 2 * self._connections[address] > self._most

    def leave(self, address: str) -> None:
        self._connections[address] -= 1
        self._free += 1
        if not self._connections[address]:
            del self._connections[address]

    async def new_account(self, address: str) -> None:
        rate = Rate(self.settings.account_burst, self.settings.accounts_per_hour / 3600)
        if not await self.spend(f"accounts {address}", rate, 1):
            raise Refusal.of("rate_limited.new_players")

    async def spend(self, key: str, rate: Rate, cost: int) -> bool:
        return self.settings.no_rate_limits or await self._hub.spend(key, rate, self._now(), cost)

    @property
    def _most(self) -> int:
        """No address takes more connections than it leaves, so a few cannot fill the node."""
        return min(self.settings.connections_per_address, self._free)
