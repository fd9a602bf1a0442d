"""Hints in practice. The worker is given only the player's view, so a hint cannot betray a hidden card."""

from typing import Final

from kabal_engine import Refusal
from kabal_protocol.messages import Hint
from kabal_protocol.parts import TableView
from kabal_server.core.child_process import Child

from .live_run import LiveRun

MOST_WAITING: Final = 16


class Hints:
    def __init__(self) -> None:
        self._worker = Child("kabal_server.deals.worker")
        self._waiting = 0

    async def for_run(self, run: LiveRun) -> Hint:
        if self._waiting >= MOST_WAITING:
            raise Refusal("rate_limited", "Many people are asking for hints just now. Try again in a moment.")
        job = {"job": "hint", "game": run.position.game.id, "table": TableView.of(run.position.table).model_dump()}
        self._waiting += 1
        try:
            return Hint(run=run.id, seq=len(run.moves), **await self._worker.ask(job))
        finally:
            self._waiting -= 1

    async def close(self) -> None:
        await self._worker.close()
