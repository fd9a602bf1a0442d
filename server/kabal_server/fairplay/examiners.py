"""The child processes that run the detector."""

import logging
import os
from typing import Any, Final

from kabal_server.core.workers import WorkerFailed, Workers

from .detector.case import Case, Finding, Groundwork

log = logging.getLogger("kabal")
ATTEMPTS: Final = 2
MOST_WORKERS: Final = 4
QUICK_SECONDS: Final = 20
_MODULE: Final = "kabal_server.fairplay.worker"


class Examiners:
    """Each examination gives None if a worker failed, and so did the one that replaced it."""

    def __init__(self) -> None:
        # Players wait for a quick examination, so only a thorough one has a low priority.
        self.quick = Workers(_MODULE, min(os.cpu_count() or 1, MOST_WORKERS), QUICK_SECONDS, low_priority=False)
        self.thorough = Workers(_MODULE)
        self._started = False

    async def examine(self, case: Case) -> list[Finding] | None:
        findings: list[Finding] | None = await _ask(self.quick, ("quick", case))
        return findings

    async def examine_thoroughly(self, case: Case) -> list[Finding] | None:
        findings: list[Finding] | None = await _ask(self.thorough, ("thorough", case))
        return findings

    async def compare_ahead(self, case: Case) -> Groundwork:
        return await _ask(self.quick, ("ahead", case)) or Groundwork((), case.certified_line)

    async def start(self) -> None:
        """Ahead of the first verdict, so that it does not wait for Python to start."""
        if not self._started:
            self._started = True
            await _ask(self.quick, None)

    async def close(self) -> None:
        await self.quick.close()
        await self.thorough.close()


async def _ask(workers: Workers, job: tuple[str, Case] | None) -> Any:
    for _ in range(ATTEMPTS):
        try:
            return await workers.ask(job)
        except WorkerFailed as failure:
            log.warning("A run could not be examined: %s", failure)
    return None
