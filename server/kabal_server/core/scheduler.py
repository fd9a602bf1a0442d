"""Jobs that run because time has passed. Their deadlines live in the store, so a restart forgets none."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Final

from .clock import Clock, Timer
from .tasks import Tasks

BATCH: Final = 200
"""The most things that one round of a job should take on."""


class Job:
    """Work that is done again and again, also after it has failed, and never twice at once."""

    def __init__(self, tasks: Tasks, clock: Clock, ms: int, work: Callable[[], Awaitable[object]]) -> None:
        self._tasks, self._clock, self._ms, self._work = tasks, clock, ms, work
        self._timer: Timer | None = None
        self._busy = self._wanted = False

    def schedule(self) -> None:
        self._timer = self._clock.call_later(self._ms, self.run_now)

    def run_now(self) -> None:
        self._wanted = True
        if self._timer and not self._busy and not self._tasks.stopped:
            self._busy = True
            self._timer.cancel()
            self._tasks.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._wanted and not self._tasks.stopped:
                self._wanted = False
                await self._work()
        finally:
            self._busy = False
            self.schedule()


class Scheduler:
    def __init__(self, tasks: Tasks, clock: Clock) -> None:
        self._tasks, self._clock = tasks, clock
        self._jobs: list[Job] = []

    def every(self, ms: int, work: Callable[[], Awaitable[object]]) -> Job:
        self._jobs.append(Job(self._tasks, self._clock, ms, work))
        return self._jobs[-1]

    def start(self) -> None:
        """No job runs before this, for until the node has joined the others its play clock is wrong."""
        for job in self._jobs:
            job.schedule()


async def together(transactions: Iterable[Awaitable[object]]) -> None:
    """Run them at once, so that they share commits. One that fails stops none of the others."""
    for outcome in await asyncio.gather(*transactions, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
