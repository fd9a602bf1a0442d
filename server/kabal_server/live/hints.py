"""Hints in practice. The worker is given only the player's view, so a hint cannot betray a hidden card."""

import asyncio
from typing import Final

from kabal_engine import Refusal, parse_move
from kabal_engine.hint_line import HintLine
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
        position, seq = run.position, len(run.moves)
        if run.hinted and (rest := run.hinted[1].rest_from(position)):
            return Hint(run=run.id, seq=seq, verdict=run.hinted[0], moves=list(map(str, rest)))
        if self._waiting >= MOST_WAITING:
            raise Refusal.of("rate_limited.hints")
        job = {"game": position.game.id, "table": TableView.of(position.table).model_dump()}
        self._waiting += 1
        try:
            async with self._turn:
                advice = await self._worker.ask({**job, "seconds": CROWD_SECONDS / self._waiting})
            run.hinted = advice["verdict"], HintLine(position, tuple(map(parse_move, advice["moves"])))
            return Hint(run=run.id, seq=seq, **advice)
        finally:
            self._waiting -= 1
