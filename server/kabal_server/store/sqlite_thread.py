"""A SQLite connection, and the one thread on which it is used."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Final, Self

from kabal_server.core.database import T

from .sqlite_file import connect

TURN_SECONDS: Final = 0.003


class Turn:
    """A moment for which the event loop leaves the GIL to a database thread.

    The sqlite3 module lets go of the GIL for every column of every row. With a busy loop waiting for it, each of those
    wakes the other thread, which doubles the cost of both. Work that outlasts its turn goes on beside the loop.
    """

    def __init__(self) -> None:
        self._ends_at = time.monotonic() + TURN_SECONDS
        self._going = threading.Lock()
        self._going.acquire()

    @property
    def has_time(self) -> bool:
        """For one more small piece of work."""
        return time.monotonic() < self._ends_at - TURN_SECONDS / 6

    def wait(self) -> None:
        self._going.acquire(timeout=TURN_SECONDS)

    def end(self) -> None:
        if self._going.locked():
            self._going.release()


class ConnectionThread:
    """An executor would do, but its futures and locks cost a tenth of a move, at every crossing."""

    def __init__(self, path: Path) -> None:
        # It is opened and closed here, and used only by the thread in between.
        self._connection = connect(path)
        self._loop = asyncio.get_running_loop()
        self._calls: SimpleQueue[tuple[Callable[[sqlite3.Connection], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="sqlite", daemon=True).start()

    @classmethod
    async def open(cls, path: Path) -> Self:
        thread = cls(path)
        # On macOS, only fullfsync reaches the disk itself.
        await thread.call(
            lambda connection: connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON"
            )
        )
        return thread

    def call(self, function: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = self._loop.create_future()
        self._calls.put((function, done))
        return done

    def give_turn(self, function: Callable[[Turn, sqlite3.Connection], T]) -> asyncio.Future[T]:
        """The function ends its turn before it waits for the disk."""
        turn = Turn()
        done = self.call(partial(function, turn))
        turn.wait()
        return done

    def answer(self, function: Callable[[sqlite3.Connection], Any], done: asyncio.Future[Any]) -> None:
        """On the thread: call it, and hand its outcome to the loop."""
        result = failure = None
        try:
            result = function(self._connection)
        except Exception as error:
            failure = error
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(settle, done, result, failure)

    async def close(self) -> None:
        await self.call(sqlite3.Connection.close)
        self._calls.put(None)

    def _serve(self) -> None:
        while call := self._calls.get():
            self.answer(*call)
            del call  # Or its result would be kept for as long as the thread is idle.


def settle(done: asyncio.Future[Any], result: object, failure: Exception | None) -> None:
    if not done.cancelled():
        done.set_exception(failure) if failure else done.set_result(result)
