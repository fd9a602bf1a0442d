"""The child processes that run the detector."""

import asyncio
import logging
import os
from typing import Any, Final

from kabal_engine.wording import Sentence
from kabal_server.core.clock import Clock
from kabal_server.core.transaction import Hook
from kabal_server.core.workers import WorkerFailed, Workers

from .detector.case import Case, Finding, Groundwork

log = logging.getLogger("kabal")
MOST_WORKERS: Final = 4
QUICK_SECONDS: Final = 20
PATIENCE_MS: Final = 10_000
"""The longest that a result waits for its examination. Once one has waited in vain, none waits for as long again."""
_MODULE: Final = "kabal_server.fairplay.worker"


class Examiners:
    """Each examination gives None if it has failed."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._count = clock, min(os.cpu_count() or 1, MOST_WORKERS)
        # Players wait for a quick examination, so only a thorough one has a low priority.
        self.quick = Workers(_MODULE, self._count, QUICK_SECONDS, low_priority=False)
        self.thorough = Workers(_MODULE)
        self.found_late: Hook[[str, str]] = Hook()
        """Given a run that counts only because its quick examination failed, and why it is to be held."""
        self._started, self._behind_until = False, clock.monotonic_ms()

    async def examine(self, case: Case) -> list[Finding] | None:
        if self._clock.monotonic_ms() < self._behind_until:
            return None
        try:
            async with asyncio.timeout(None) as patience:
                timer = self._clock.call_later(PATIENCE_MS, lambda: patience.reschedule(0))
                findings: list[Finding] | None = await _ask(self.quick, ("quick", case))
                return findings
        except TimeoutError:
            log.warning("The judges are behind, so runs count now and are examined later.")
            self._behind_until = self._clock.monotonic_ms() + PATIENCE_MS
            return None
        finally:
            timer.cancel()

    async def examine_thoroughly(self, case: Case) -> list[Finding] | None:
        findings: list[Finding] | None = await _ask(self.thorough, ("thorough", case))
        return findings

    async def compare_ahead(self, case: Case) -> Groundwork:
        return await _ask(self.quick, ("ahead", case)) or Groundwork((), case.certified_line)

    async def start(self) -> None:
        """Ahead of the first verdict, so that it does not wait for Python to start."""
        if not self._started:
            self._started = True
            await asyncio.gather(*(_ask(self.quick, None) for _ in range(self._count)))

    async def close(self) -> None:
        await self.quick.close()
        await self.thorough.close()


def reason_to_hold(findings: list[Finding]) -> str | None:
    """In words that a child can read. The figures are in the evidence."""
    strong = {found.key.partition(".")[0] for found in findings if found.strength == "strong"}
    why = Sentence.of("held.like_a_computer" if strong & {"solver", "bot"} else "held.too_fast")
    return str(why) if strong else None


async def _ask(workers: Workers, job: tuple[str, Case] | None) -> Any:
    try:
        return await workers.ask(job)
    except WorkerFailed as failure:
        log.warning("A run could not be examined: %s", failure)
        return None
