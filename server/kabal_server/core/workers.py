"""Child processes, for work that must stay off the event loop.

Each has a pipe of its own. A library's pool shares locks between its processes, which a killed one can leave held and a
killed server leaks, and pebble's also polls while it is idle.
"""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, Final

ANSWER_SECONDS: Final = 120
"""Far more than any job takes, even at low priority on a busy machine."""


class WorkerFailed(Exception):
    pass


class _Child:
    def __init__(self, low_priority: bool) -> None:
        # Files in the folder from which the server was started must not shadow a new Python's modules.
        os.environ["PYTHONSAFEPATH"] = "1"
        spawn = multiprocessing.get_context("spawn")  # A fork would keep the server's sockets and locks.
        self.pipe, its_end = spawn.Pipe()
        self.process = spawn.Process(target=_serve, args=(its_end, low_priority), daemon=True)
        with its_end:
            self.process.start()

    def end(self) -> None:
        self.process.kill()
        self.process.join()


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
        self._children: dict[int, _Child] = {}
        """By the thread that talks to each."""
        self._lock, self._closed = threading.Lock(), False

    async def ask(self, job: object) -> Any:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._ask, job)
        except (EOFError, OSError, RuntimeError) as error:
            raise WorkerFailed(f"{self._module} failed: {error!r}") from error

    async def close(self) -> None:
        await asyncio.to_thread(self._stop)

    def _ask(self, job: object) -> object:
        with suppress(EOFError, OSError):
            return self._attempt(job)
        return self._attempt(job)

    def _attempt(self, job: object) -> object:
        with self._lock:
            if self._closed:
                raise WorkerFailed(f"{self._module} is closed")
            if not (child := self._children.get(threading.get_ident())):
                child = self._children[threading.get_ident()] = _Child(self._low_priority)
        limit = threading.Timer(self._seconds, child.process.kill)
        ends = time.monotonic() + self._seconds
        limit.start()
        try:
            child.pipe.send((self._module, job))
            answer = child.pipe.recv()
        except (EOFError, OSError):
            with self._lock:
                self._children.pop(threading.get_ident()).end()
            if time.monotonic() >= ends:
                raise WorkerFailed(f"{self._module} gave no answer in {self._seconds:g} s") from None
            raise
        finally:
            limit.cancel()
        if isinstance(answer, WorkerFailed):
            raise answer
        return answer

    def _stop(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._children.values():
                child.end()
        self._threads.shutdown()


def _serve(pipe: Connection, low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the children too, and is for the server.
    if low_priority and sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    elif low_priority:
        os.nice(10)
    threading.Thread(target=_die_with_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            module, job = pipe.recv()
            try:
                pipe.send(import_module(module).answer(job))
            except Exception as error:
                pipe.send(WorkerFailed(f"{module} failed: {error!r}"))


def _die_with_server() -> None:
    """However the server dies, and even in the middle of a job."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
