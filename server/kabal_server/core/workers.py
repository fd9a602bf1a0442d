"""Child processes, for work that must stay off the event loop."""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from importlib import import_module
from typing import Any, Final

ANSWER_SECONDS: Final = 120
"""Far more than any job takes, even at low priority on a busy machine."""


class WorkerFailed(Exception):
    pass


class Workers:
    """Processes that give each job to the function `answer` of a module, which the server need not import.

    They are started on first use. A job whose process dies is given to a new one, once. One that does not answer in
    time is ended. A job that is cancelled is dropped if it still waits, and waiting uses none of its time.
    """

    def __init__(
        self, module: str, count: int = 1, seconds: float = ANSWER_SECONDS, *, low_priority: bool = True
    ) -> None:
        self._module, self._seconds, self._low_priority = module, seconds, low_priority
        self._threads = ThreadPoolExecutor(count, module)
        self._pools: dict[int, ProcessPoolExecutor] = {}
        """Each thread has a pool of one, because a death fails every job of its pool."""
        self._lock, self._closed = threading.RLock(), False

    async def ask(self, job: object) -> Any:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._ask, job)
        except TimeoutError:
            raise WorkerFailed(f"{self._module} gave no answer in {self._seconds:g} s") from None
        except Exception as error:
            raise WorkerFailed(f"{self._module} failed: {error!r}") from error

    async def close(self) -> None:
        self._closed = True
        await asyncio.to_thread(self._stop)

    def _ask(self, job: object) -> object:
        with suppress(BrokenProcessPool):
            return self._attempt(job)
        return self._attempt(job)

    def _attempt(self, job: object) -> object:
        thread = threading.get_ident()
        try:
            with self._lock:
                if self._closed:
                    raise RuntimeError("It is closed.")
                if thread not in self._pools:
                    self._pools[thread] = _new_pool(self._low_priority)
                answer = self._pools[thread].submit(_answer, self._module, job)
            return answer.result(self._seconds)
        except (BrokenProcessPool, TimeoutError):
            self._end(thread)
            raise

    def _end(self, thread: int) -> None:
        with self._lock:
            if pool := self._pools.pop(thread, None):
                for process in pool._processes.values():  # Python has `kill_workers` only from 3.14.
                    process.kill()
                pool.shutdown()

    def _stop(self) -> None:
        with self._lock:
            for thread in list(self._pools):
                self._end(thread)
        self._threads.shutdown()


def _new_pool(low_priority: bool) -> ProcessPoolExecutor:
    # Files in the folder from which the server was started must not shadow a new Python's modules.
    os.environ["PYTHONSAFEPATH"] = "1"
    # Python removes a killed server's semaphores, and need not call them leaked.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:::multiprocessing.resource_tracker")
    # Not forked, for a fork would keep the server's sockets and locks.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare, (low_priority,))


def _prepare(low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the children too, and is for the server.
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
