"""Each player's share of the server: their requests run one at a time, and what those took sets the pace of the next.

So nobody keeps a core busy alone, while `core/turns.py` splits what is contended between everyone. Nothing is refused.
A stranger has a share for each connection, because one address may be a whole venue's.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import perf_counter
from typing import Final, TypeAlias

from kabal_server.core.fair_queue import Lane
from kabal_server.core.settings import ServerSettings
from kabal_server.core.turns import Bill, billing, lane_of

Served: TypeAlias = Callable[[Lane, float, float, float], object]
"""Told the seconds for which a request worked, waited for others' work, and was paused for its sender's own."""
LONGEST_PAUSE_SECONDS: Final = 5
"""Whatever the last request took, the next is answered before its client gives up."""


@dataclass(slots=True)
class _Share:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    paid_at: float = 0
    """When all that has been used will have been earned back."""


class Shares:
    def __init__(self, settings: ServerSettings, served: Served) -> None:
        self._part, self._served = settings.work_share, served
        self._credit = math.inf if settings.no_rate_limits else settings.work_burst_seconds / self._part
        self._shares: dict[Lane, _Share] = {}
        self._sweep_at_size = 100

    @asynccontextmanager
    async def bill(
        self, address: str, player: str, *stranger: str, until: float = math.inf, paced: bool = True
    ) -> AsyncIterator[None]:
        """Around all that is done for one request, whether or not it is refused.

        What is not `paced` is charged too, but waits neither for the player's other requests nor for their debt.
        """
        lane = lane_of(address, player, *stranger)
        share = self._share_of((player,) if player else lane)
        if paced:
            await share.turn.acquire()
        bill = Bill(lane, until, share.turn.release if paced else None)
        began, pause = math.inf, 0.0
        try:
            bill.check_wanted()
            if paced and (pause := max(0, share.paid_at - self._credit - perf_counter())):
                await asyncio.sleep(pause)
            began = perf_counter()
            with billing(bill):
                yield
        finally:
            now = perf_counter()
            worked = max(0, now - began - bill.queued - bill.excused)
            owed = max(0, share.paid_at - min(began, now)) + worked / self._part
            share.paid_at = min(min(began, now) + owed, now + self._credit + LONGEST_PAUSE_SECONDS)
            bill.step_aside()
            self._served(lane, worked, bill.queued, pause)

    def _share_of(self, key: Lane) -> _Share:
        if len(self._shares) > self._sweep_at_size:
            now = perf_counter()
            self._shares = {key: it for key, it in self._shares.items() if it.paid_at > now or it.turn.locked()}
            self._sweep_at_size = 100 + 2 * len(self._shares)
        return self._shares.get(key) or self._shares.setdefault(key, _Share())
