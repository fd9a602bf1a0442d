"""Rate limits: so much at once, and so much more each second."""

from typing import NamedTuple


class Rate(NamedTuple):
    burst: int
    per_second: float

    def spend(self, full_at: float, now: int, cost: int) -> float | None:
        """What has been spent is kept as the time at which all of it will be back. None if too little is left."""
        start, unit = max(full_at, now), 1000 / self.per_second
        return start + cost * unit if start + max(cost, 1) * unit <= now + self.burst * unit + 0.001 else None


class RateLimits:
    """What many keys have spent, in memory. A key that has it all back is forgotten."""

    def __init__(self) -> None:
        self._full_at: dict[str, float] = {}
        self._sweep_at_size = 1000

    def spend(self, key: str, rate: Rate, now: int, cost: int) -> bool:
        if (full_at := rate.spend(self._full_at.get(key, now), now, cost)) is None:
            return False
        self._full_at[key] = full_at
        if len(self._full_at) > self._sweep_at_size:
            self._full_at = {key: when for key, when in self._full_at.items() if when > now}
            self._sweep_at_size = 1000 + 2 * len(self._full_at)
        return True
