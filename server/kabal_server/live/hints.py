"""Hints in practice. The worker is given only the player's view, so a hint cannot betray a hidden card."""

from typing import Final

from kabal_engine import Refusal
from kabal_protocol.messages import Hint
from kabal_protocol.parts import TableView
from kabal_server.core.child_process import ChildProcess

from .live_run import LiveRun

MOST_WAITING: Final = 16


class Hints:
    def __init__(self, worker: ChildProcess) -> None:
        self._worker = worker
        self._waiting = 0

    async def for_run(self, run: LiveRun) -> Hint:
        if not run.kind.gives_hints:
            raise Refusal.of("no_hints")
        if self._waiting >= MOST_WAITING:
            raise Refusal.of("rate_limited.hints")
        job = {"game": run.position.game.id, "table": TableView.of(run.position.table).model_dump()}
        self._waiting += 1
        try:
            return Hint(run=run.id, seq=len(run.moves), **await self._worker.ask(job))
        finally:
            self._waiting -= 1
