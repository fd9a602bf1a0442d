"""Child processes, for work that must stay off the event loop."""

import asyncio
import ctypes
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import Future
from functools import partial
from importlib import import_module
from typing import Any, Final

from pebble import ProcessPool

ANSWER_SECONDS: Final = 120
"""Far more than any job takes, even at low priority on a busy machine."""


class WorkerFailed(Exception):
    pass


class Workers:
    """Processes that give each job to the function `answer` of a module, which the server need not import.

    They are started on first use, and again after a death. One that does not answer in time is ended.
    """

    def __init__(
        self, module: str, count: int = 1, seconds: float = ANSWER_SECONDS, *, low_priority: bool = True
    ) -> None:
        self._module, self._count, self._seconds, self._low_priority = module, count, seconds, low_priority
        self._pool: ProcessPool | None = None
        self._lock = threading.RLock()
        self._free = asyncio.Semaphore(count)
        """Jobs wait here and not in the pool, so that waiting uses none of their time."""

    async def ask(self, job: object) -> Any:
        async with self._free:
            try:
                async with asyncio.timeout(self._seconds):  # Pebble ends the process whose job is cancelled.
                    return await asyncio.wrap_future(await asyncio.to_thread(self._schedule, job))
            except TimeoutError:
                raise WorkerFailed(f"{self._module} gave no answer in {self._seconds:g} s") from None
            except Exception as error:
                raise WorkerFailed(f"{self._module} failed: {error!r}") from error

    async def close(self) -> None:
        await asyncio.to_thread(self._stop)

    def _schedule(self, job: object) -> Future[object]:
        with self._lock:
            if self._pool is None or not self._pool.active:
                self._stop()
                # Files in the folder from which the server was started must not shadow a new Python's modules.
                os.environ["PYTHONSAFEPATH"] = "1"
                # Not forked, for a fork would keep the server's sockets and locks.
                spawn = multiprocessing.get_context("spawn")
                prepare = partial(_prepare, low_priority=self._low_priority)
                self._pool = ProcessPool(self._count, initializer=prepare, context=spawn)
            return self._pool.schedule(_answer, (self._module, job))

    def _stop(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.stop()  # type: ignore[no-untyped-call]
                self._pool.join()


def _prepare(*, low_priority: bool) -> None:
    if low_priority and sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    elif low_priority:
        os.nice(10)
    threading.Thread(target=_die_with_server, daemon=True).start()


def _die_with_server() -> None:
    """However the server dies, and even in the middle of a job."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _answer(module: str, job: object) -> object:
    return import_module(module).answer(job)
