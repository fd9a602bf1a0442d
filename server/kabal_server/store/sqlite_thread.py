"""A SQLite connection, and the one thread on which it is used."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self

from kabal_server.core.database import T


class ConnectionThread:
    """An executor would do, but its futures and locks cost a tenth of a move, at every crossing."""

    def __init__(self, path: Path) -> None:
        # It is opened and closed here, and used only by the thread in between.
        self._connection = sqlite3.connect(
            path, isolation_level=None, timeout=2, cached_statements=512, check_same_thread=False
        )
        self._connection.row_factory = sqlite3.Row
        self._loop = asyncio.get_running_loop()
        self._calls: SimpleQueue[tuple[Callable[[sqlite3.Connection], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="sqlite", daemon=True).start()

    @classmethod
    async def open(cls, path: Path) -> Self:
        thread = cls(path)
        # On macOS, only fullfsync reaches the disk itself. Without temp_store, a savepoint may open a temporary file.
        await thread.call(
            lambda connection: connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY"
            )
        )
        return thread

    def call(self, function: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = self._loop.create_future()
        self._calls.put((function, done))
        return done

    async def close(self) -> None:
        await self.call(sqlite3.Connection.close)
        self._calls.put(None)

    def _serve(self) -> None:
        while call := self._calls.get():
            self._answer(*call)
            del call  # Or its result would be kept for as long as the thread is idle.

    def _answer(self, function: Callable[[sqlite3.Connection], Any], done: asyncio.Future[Any]) -> None:
        result = failure = None
        try:
            result = function(self._connection)
        except Exception as error:
            failure = error
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(settle, done, result, failure)


def settle(done: asyncio.Future[Any], result: object, failure: Exception | None) -> None:
    if not done.cancelled():
        done.set_exception(failure) if failure else done.set_result(result)
