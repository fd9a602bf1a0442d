"""Lets a crowd that asks the same thing at once share one read of the store."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final, Generic, TypeVar

from .tasks import Tasks
from .turns import Bill, billing

T = TypeVar("T")
WOKEN_AT_ONCE: Final = 25
"""The rest wait for the event loop's next turn, so that others' moves get in between."""


class SharedReads(Generic[T]):
    def __init__(self, read: Callable[[str, list[str]], Awaitable[T]], tasks: Tasks) -> None:
        """`read` is given what is asked for, and who is asking."""
        self._read, self._tasks = read, tasks
        self._waiting: dict[str, list[tuple[str, asyncio.Future[T]]]] = {}

    async def get(self, key: str, asker: str) -> T:
        """From a read that begins after this call, so it is never stale. Others may be given the same object."""
        if key not in self._waiting:
            self._tasks.spawn(self._serve(key))
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(key, []).append((asker, answer))
        return await answer

    async def _serve(self, key: str) -> None:
        try:
            while batch := self._waiting[key]:
                self._waiting[key] = []
                try:
                    # In a lane of its own, so that reading many tournaments delays no result.
                    with billing(Bill(("server", str(id(self)), key))):
                        found = await self._read(key, [asker for asker, _ in batch])
                except Exception as failure:
                    for _, answer in batch:
                        if not answer.done():
                            answer.set_exception(failure)
                    continue
                for count, (_, answer) in enumerate(batch, 1):
                    if not answer.done():
                        answer.set_result(found)
                    if count % WOKEN_AT_ONCE == 0:
                        await asyncio.sleep(0)
        finally:
            del self._waiting[key]
