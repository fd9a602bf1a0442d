"""Every background task is started here, so that none fails unnoticed and all can be stopped."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from typing import Any, Final

from .clock import Clock
from .database import StoreUnavailable, T

log = logging.getLogger("kabal")
RETRY_MS: Final = 250
"""How long to wait before trying again what an outage has stopped."""
RESTART_MS: Final = 1000
CANCEL_AGAIN_SECONDS: Final = 0.3


class Tasks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._services: dict[str, asyncio.Task[Any]] = {}
        self.running: set[asyncio.Task[Any]] = set()
        """The tasks that will end by themselves."""
        self.stopped = False

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self._done)
        return task

    def keep_running(self, name: str, service: Callable[[], Awaitable[object]]) -> None:
        """Run a service until `stop_service`, and start it again whenever it ends or fails."""

        async def supervise() -> None:
            while True:
                try:
                    await service()
                except Exception:
                    log.exception("%s failed, and will be started again", name)
                await self.sleep(RESTART_MS)

        self._services[name] = asyncio.create_task(supervise(), name=name)

    def on_call(self, name: str, work: Callable[[], Awaitable[object]]) -> Callable[[], Awaitable[None]]:
        """A service for a job's long work, which a stopping server must not wait for. Returns the job's part."""
        called = asyncio.Event()

        async def call() -> None:
            called.set()

        async def serve() -> None:
            while True:
                called.clear()
                await work()
                await called.wait()

        self.keep_running(name, serve)
        return call

    async def sleep(self, ms: int) -> None:
        woken = asyncio.Event()
        self._clock.call_later(ms, woken.set)
        await woken.wait()

    async def stop(self, seconds: float) -> None:
        """Let what is running finish, for so long."""
        self.stopped = True
        try:
            async with asyncio.timeout(seconds):
                while self.running:
                    await asyncio.wait(self.running)
        except TimeoutError:
            await _cancel(self.running)

    async def stop_service(self, name: str) -> None:
        if service := self._services.pop(name, None):
            await _cancel({service})

    def _done(self, task: asyncio.Task[Any]) -> None:
        self.running.discard(task)
        failure = None if task.cancelled() else task.exception()
        # An outage is logged once, by Health, and whatever it stopped is tried again.
        if failure and not isinstance(failure, StoreUnavailable):
            log.error("A background task failed", exc_info=failure)


async def with_pauses(items: Iterable[T], every: int = 100) -> AsyncIterator[T]:
    """For a walk over all of a node's players, so that their moves get in between."""
    for count, item in enumerate(list(items), 1):
        yield item
        if count % every == 0:
            await asyncio.sleep(0)


async def _cancel(tasks: set[asyncio.Task[Any]]) -> None:
    # More than once if need be: before Python 3.12, `wait_for` swallows a cancellation that comes with its result.
    while tasks := {task for task in tasks if task.cancel()}:
        await asyncio.wait(tasks, timeout=CANCEL_AGAIN_SECONDS)
