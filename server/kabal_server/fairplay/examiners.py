"""The child processes that run the detector."""

import asyncio
import logging
from typing import Final

from kabal_server.core.child_process import ChildFailed, ChildProcess

from .detector.case import Case, Finding

log = logging.getLogger("kabal")
ATTEMPTS: Final = 2


class Examiners:
    def __init__(self, count: int, answer_seconds: float, *, thorough: bool) -> None:
        depth = ["thorough" if thorough else "quick"]
        self.workers = [ChildProcess("kabal_server.fairplay.worker", answer_seconds, depth) for _ in range(count)]
        # The one that was used last is used first, so the others are started only when runs have to wait.
        self._free: asyncio.LifoQueue[ChildProcess] = asyncio.LifoQueue()
        for worker in self.workers:
            self._free.put_nowait(worker)

    async def examine(self, case: Case) -> list[Finding] | None:
        """None if a worker failed, and so did the one that replaced it."""
        worker = await self._free.get()
        try:
            for _ in range(ATTEMPTS):
                try:
                    return [Finding(*found) for found in (await worker.ask(case._asdict()))["findings"]]
                except ChildFailed as failure:
                    log.warning("A run could not be examined: %s", failure)
            return None
        finally:
            self._free.put_nowait(worker)

    async def start_one(self) -> None:
        try:
            await self.workers[-1].start()
        except ChildFailed as failure:
            log.warning("Runs cannot be examined: %s", failure)

    async def close(self) -> None:
        for worker in self.workers:
            await worker.close()
