"""Low-priority child processes that speak JSON lines, for work that must stay off the event loop.

A child ends when its standard input closes, which the system does for a parent however it dies.
"""

import asyncio
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Final

ANSWER_SECONDS: Final = 120
"""Far more than any job takes, even at low priority on a busy machine."""


class ChildFailed(Exception):
    pass


class ChildProcess:
    """Started on first use, and again after it dies. One that does not answer in time is killed."""

    def __init__(self, module: str, answer_seconds: float = ANSWER_SECONDS, arguments: Sequence[str] = ()) -> None:
        self._module, self._answer_seconds, self._arguments = module, answer_seconds, arguments
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def tell(self, job: dict[str, Any]) -> asyncio.subprocess.Process:
        process = await self._running()
        assert process.stdin
        with suppress(OSError, RuntimeError):  # It has just died, which `ask` finds out by reading.
            process.stdin.write(json.dumps(job).encode() + b"\n")
        return process

    async def start(self) -> None:
        """Ahead of its first job, so that the job does not wait for Python to start."""
        if not self._turn.locked():
            async with self._turn:
                await self._running()

    async def ask(self, job: dict[str, Any]) -> Any:
        async with self._turn:
            process = await self.tell(job)
            assert process.stdout
            try:
                async with asyncio.timeout(self._answer_seconds):
                    if line := await process.stdout.readline():
                        return json.loads(line)
            except TimeoutError:
                await self.close()
                raise ChildFailed(f"{self._module} gave no answer in {self._answer_seconds:g} s") from None
            raise ChildFailed(f"{self._module} ended with status {await process.wait()}")

    async def close(self) -> None:
        process, self._process = self._process, None
        if process and process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _running(self) -> asyncio.subprocess.Process:
        if self._process is None or self._process.returncode is not None:
            self._process = await self._start()
        return self._process

    async def _start(self) -> asyncio.subprocess.Process:
        options: dict[str, Any] = {}
        if sys.platform == "win32":
            options["creationflags"] = subprocess.BELOW_NORMAL_PRIORITY_CLASS
        try:
            # -P: files in the folder from which the server was started must not shadow its modules.
            return await asyncio.create_subprocess_exec(
                sys.executable,
                "-P",
                "-m",
                self._module,
                *self._arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                **options,
            )
        except OSError as error:
            raise ChildFailed(f"cannot start {self._module}: {error}") from None


def jobs(niceness: int = 10) -> Iterator[dict[str, Any]]:
    """In the child: each job that the parent sends."""
    if sys.platform != "win32":
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with.
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()

    def watch() -> None:
        for line in sys.stdin:
            lines.put(line)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    while True:
        yield json.loads(lines.get())


def answer(fields: dict[str, Any] | None) -> None:
    try:
        print(json.dumps(fields), flush=True)
    except BrokenPipeError:
        os._exit(0)
