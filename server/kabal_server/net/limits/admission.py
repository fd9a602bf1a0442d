"""Lets HTTP requests begin a few at a time and in fair turns, so that a flood of them cannot fill the event loop."""

import asyncio
from time import perf_counter
from typing import Final

from kabal_server.core.fair_queue import Lane
from kabal_server.core.turns import Bill, Turns

AT_ONCE: Final = 8
"""The rest wait for the event loop's next turn, so that moves get in between."""
WORK_SECONDS: Final = 0.002
REST_SECONDS: Final = 0.005
"""A loop that never rests takes the GIL back after each system call, before the store's threads have woken for it."""


class Admission:
    def __init__(self) -> None:
        self._turns = Turns(AT_ONCE)
        self._rested_at = 0.0

    async def wait(self, lane: Lane) -> None:
        async with self._turns.take(Bill(lane)):
            now = perf_counter()
            if now > self._rested_at + WORK_SECONDS + REST_SECONDS:
                self._rested_at = now
            elif now > self._rested_at + WORK_SECONDS:
                self._rested_at = now + REST_SECONDS
            await asyncio.sleep(max(0, self._rested_at - now))
