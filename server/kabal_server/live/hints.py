"""Hints in practice. The worker is given only the player's view, so a hint cannot betray a hidden card."""

import asyncio
from typing import Final

from kabal_engine import Refusal
from kabal_protocol.messages import Hint
from kabal_protocol.parts import TableView
from kabal_server.core.child_process import ChildProcess

from .live_run import LiveRun

MOST_WAITING: Final = 1000
CROWD_SECONDS: Final = 3
"""Those who are waiting share this much search between them, so a crowd gets shorter searches and no refusals."""


class Hints:
    def __init__(self, worker: ChildProcess) -> None:
        self._worker = worker
        self._waiting = 0
        self._turn = asyncio.Lock()

    async def for_run(self, run: LiveRun) -> Hint:
        if not run.kind.gives_hints:
            raise Refusal.of("no_hints")
        if self._waiting >= MOST_WAITING:
            raise Refusal.of("rate_limited.hints")
        job = {"game": run.position.game.id, "table": TableView.of(run.position.table).model_dump()}
        self._waiting += 1
        try:
            async with self._turn:
                advice = await self._worker.ask({**job, "seconds": CROWD_SECONDS / self._waiting})
            return Hint(run=run.id, seq=len(run.moves), **advice)
        finally:
            self._waiting -= 1
