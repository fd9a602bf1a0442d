"""Tells the host when requests are kept waiting, and by whom."""

import logging
from collections import Counter
from collections.abc import Callable
from typing import Final

from kabal_server.core.fair_queue import Lane

log = logging.getLogger("kabal")
LONG_WAIT_SECONDS: Final = 1
PERIOD_MS: Final = 60_000
"""Each warning is logged at most once in this time, for which the node also counts as overloaded."""


class Overload:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._work: Counter[str] = Counter()
        """This period's microseconds, by address."""
        self._counted_until = self._overloaded_until = self._quiet_until = 0

    @property
    def present(self) -> bool:
        return self._now() < self._overloaded_until

    def served(self, lane: Lane, worked: float, queued: float, paused: float) -> None:
        now, address, player = self._now(), lane[1], lane[2]
        if now >= self._counted_until:
            self._work, self._counted_until = Counter(), now + PERIOD_MS
        self._work[address] += round(worked * 1e6)
        if queued > LONG_WAIT_SECONDS and now >= self._overloaded_until:
            self._overloaded_until = now + PERIOD_MS
            ((busiest, used),) = self._work.most_common(1)
            log.warning(
                "The server is overloaded: a request waited %.1f s for its turn. "
                "The most work of late, %.1f s, was for %s.",
                queued,
                used / 1e6,
                busiest,
            )
        if paused and now >= self._quiet_until:
            self._quiet_until = now + PERIOD_MS
            who = f"Player {player}" if player else "A visitor"
            log.warning("%s at %s has used up their share of the server, and is being slowed.", who, address)
