"""Hints in practice. The worker is given only the player's view, so a hint cannot betray a hidden card."""

import logging
from typing import Final

from kabal_engine import Refusal
from kabal_engine.hint_line import HintLine
from kabal_protocol.messages import Hint
from kabal_protocol.parts import TableView
from kabal_server.core.turns import Turns, aside
from kabal_server.core.workers import WorkerFailed, Workers

from .live_run import LiveRun

CROWD_SECONDS: Final = 3
"""Those who are waiting share this much search between them, so a crowd gets shorter searches and no refusals."""


class Hints:
    def __init__(self, worker: Workers) -> None:
        self._worker = worker
        self._waiting = 0
        self._turns = Turns(1)

    async def for_run(self, run: LiveRun) -> Hint:
        if not run.kind.gives_hints:
            raise Refusal.of("no_hints")
        position, seq = run.position, len(run.moves)
        if run.hinted and (rest := run.hinted[1].rest_from(position)):
            return Hint(run=run.id, seq=seq, verdict=run.hinted[0], moves=list(map(str, rest)))
        self._waiting += 1
        try:
            with aside():
                async with self._turns.take():
                    job = position.game.id, TableView.of(position.table), CROWD_SECONDS / self._waiting
                    verdict, moves = await self._worker.ask(job)
            run.hinted = verdict, HintLine(position, moves)
            return Hint(run=run.id, seq=seq, verdict=verdict, moves=list(map(str, moves)))
        except WorkerFailed as failure:
            logging.getLogger("kabal").warning("No hint could be given: %s", failure)
            raise Refusal.of("unavailable.hint") from None
        finally:
            self._waiting -= 1
