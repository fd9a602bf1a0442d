"""The reviews that this node has made, and those that wait for its worker."""

import hashlib
import json
import logging
from collections import Counter, OrderedDict
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, Final

from kabal_engine import Deal, Refusal
from kabal_protocol.review import Review
from kabal_server.core.fair_queue import Lane
from kabal_server.core.tasks import Tasks
from kabal_server.core.turns import Bill, Turns
from kabal_server.core.workers import WorkerFailed, Workers

log = logging.getLogger("kabal")
MOST_FROM_AN_ADDRESS: Final = 500
"""It bounds memory. The rest are told to wait just the same, and join as there is room."""
MOST_KEPT: Final = 1000


@dataclass(frozen=True)
class PlayedGame:
    """All that a review depends on. It names no player."""

    game: str
    deal: Deal
    moves: list[str]

    @property
    def job(self) -> dict[str, Any]:
        return {"game": self.game, "deal": self.deal, "moves": self.moves}

    @cached_property
    def key(self) -> bytes:
        return hashlib.sha256(json.dumps(self.job).encode()).digest()


class Reviews:
    def __init__(self, worker: Workers, tasks: Tasks) -> None:
        self._worker, self._tasks, self._turns = worker, tasks, Turns(1)
        self._waiting: dict[bytes, Lane] = {}
        """In the order in which they were asked for."""
        self._made: OrderedDict[bytes, str | None] = OrderedDict()
        """As JSON, which is a tenth of the size, or None after a failure. The one last asked for comes last."""

    def review(self, played: PlayedGame, lane: Lane) -> Review:
        """The review if it is made, and otherwise its place in the queue.

        A lane has one place. Another game of theirs joins when it is asked for again, after that one is made.
        """
        if played.key in self._made:
            return self._ready(played)
        neighbours = [it for it in self._waiting.values() if it[:2] == lane[:2]]
        if played.key not in self._waiting and lane not in neighbours and len(neighbours) < MOST_FROM_AN_ADDRESS:
            self._waiting[played.key] = lane
            self._tasks.spawn(self._make(played, lane))
        return Review(status="waiting", ahead=self._ahead_of(played.key, lane))

    def _ready(self, played: PlayedGame) -> Review:
        if (made := self._made.pop(played.key)) is None:
            raise Refusal.of("unavailable.review")
        self._made[played.key], found = made, json.loads(made)
        if number := found.get("illegal"):
            raise Refusal.of("illegal_move.in_review", number=number, move=played.moves[number - 1])
        return Review(status="ready", **found)

    def _ahead_of(self, key: bytes, lane: Lane) -> int:
        """If all took equally long, so that addresses had one turn each in a round."""
        earlier = Counter(self._waiting[it][:2] for it in takewhile(key.__ne__, self._waiting))
        return sum(min(count, earlier[lane[:2]] + 1) for count in earlier.values())

    async def _make(self, played: PlayedGame, lane: Lane) -> None:
        try:
            async with self._turns.take(Bill(lane)):
                if not self._tasks.stopped:
                    self._made[played.key] = json.dumps(await self._worker.ask(played.job))
        except WorkerFailed as failure:
            log.warning("A game could not be reviewed: %s", failure)
            self._made[played.key] = None
        finally:
            del self._waiting[played.key]
        if len(self._made) > MOST_KEPT:
            self._made.popitem(last=False)
