"""The child processes that run the detector."""

import asyncio
import logging
from typing import Any, Final

from kabal_server.core.child_process import ChildFailed, ChildProcess

from .detector.case import Case, Comparison, Finding, Groundwork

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
        answer = await self._ask({"case": case._asdict(), "ahead": False})
        return None if answer is None else [Finding(*found) for found in answer["findings"]]

    async def compare_ahead(self, case: Case) -> Groundwork:
        answer = await self._ask({"case": case._asdict(), "ahead": True})
        if answer is None:
            return Groundwork((), case.certified_line)
        return Groundwork(tuple(Comparison(*it) for it in answer["compared"]), answer["certified_line"])

    async def _ask(self, job: dict[str, object]) -> Any:
        worker = await self._free.get()
        try:
            for _ in range(ATTEMPTS):
                try:
                    return await worker.ask(job)
                except ChildFailed as failure:
                    log.warning("A run could not be examined: %s", failure)
            return None
        finally:
            self._free.put_nowait(worker)

    async def start(self, count: int) -> None:
        try:
            for worker in self.workers[-count:]:
                await worker.start()
        except ChildFailed as failure:
            log.warning("Runs cannot be examined: %s", failure)

    async def close(self) -> None:
        for worker in self.workers:
            await worker.close()
