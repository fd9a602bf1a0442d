"""The server's background work, kept in one place so that it can be awaited and stopped."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from kabal_server.store import StoreUnavailable

from .clock import Clock, Timer

log = logging.getLogger("kabal")


class Tasks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.running: set[asyncio.Task[Any]] = set()
        self.stopped = False

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self._done)

    async def sleep(self, ms: int) -> None:
        woken = asyncio.Event()
        self._clock.call_later(ms, woken.set)
        await woken.wait()

    def every(self, ms: int, job: Callable[[], Awaitable[None]]) -> "Chore":
        return Chore(self, self._clock, ms, job)

    async def stop(self, seconds: float) -> None:
        """Let what is running finish, for so long."""
        self.stopped = True
        try:
            async with asyncio.timeout(seconds):
                while self.running:
                    await asyncio.wait(self.running)
        except TimeoutError:
            for task in self.running:
                task.cancel()
            await asyncio.gather(*self.running, return_exceptions=True)

    def _done(self, task: asyncio.Task[Any]) -> None:
        self.running.discard(task)
        failure = None if task.cancelled() else task.exception()
        # An outage is logged once, by Health, and whatever it stopped is tried again.
        if failure and not isinstance(failure, StoreUnavailable):
            log.error("A background task failed", exc_info=failure)


class Chore:
    """A job that is done again and again, and never twice at once."""

    def __init__(self, tasks: Tasks, clock: Clock, ms: int, job: Callable[[], Awaitable[None]]) -> None:
        self._tasks, self._clock, self._ms, self._job = tasks, clock, ms, job
        self._timer: Timer = clock.call_later(ms, self.now)
        self._busy = self._wanted = False

    def now(self) -> None:
        self._wanted = True
        if not self._busy and not self._tasks.stopped:
            self._busy = True
            self._timer.cancel()
            self._tasks.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._wanted and not self._tasks.stopped:
                self._wanted = False
                await self._job()
        finally:
            self._busy = False
            self._timer = self._clock.call_later(self._ms, self.now)
