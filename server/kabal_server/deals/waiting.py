"""Tries again, often and whenever the pool gains a deal, all that may be waiting for one."""

from collections.abc import Awaitable, Callable

from kabal_server.core.scheduler import Scheduler


class DealWaiters:
    def __init__(self, scheduler: Scheduler) -> None:
        self._retries: list[Callable[[], Awaitable[object]]] = []
        self.retry_now = scheduler.every(250, self._retry).run_now

    def add(self, retry: Callable[[], Awaitable[object]]) -> None:
        """They are tried in the order in which they were added."""
        self._retries.append(retry)

    async def _retry(self) -> None:
        for retry in self._retries:
            await retry()
