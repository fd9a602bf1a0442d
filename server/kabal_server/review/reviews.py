"""The reviews that this node has made, and those that wait for its worker."""

import hashlib
import json
import logging
from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, NamedTuple

from kabal_engine import Deal, Refusal
from kabal_protocol.review import Review
from kabal_server.core.tasks import Tasks
from kabal_server.core.workers import WorkerFailed, Workers

log = logging.getLogger("kabal")
MOST_WAITING: Final = 100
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


class _Waiting(NamedTuple):
    played: PlayedGame
    address: str
    round: int
    """Each address has one review in a round, so one that asks for many delays the others by only one."""


class Reviews:
    def __init__(self, worker: Workers, tasks: Tasks) -> None:
        self._worker, self._tasks = worker, tasks
        self._waiting: list[_Waiting] = []
        """In the order in which they will be made. The first is with the worker."""
        self._made: OrderedDict[bytes, str] = OrderedDict()
        """As JSON, which is a tenth of the size. The one that was asked for longest ago comes first."""
        self._failed: set[bytes] = set()

    def knows(self, played: PlayedGame) -> bool:
        return played.key in self._made or played.key in self._failed or self._place_of(played) is not None

    def review(self, played: PlayedGame, address: str) -> Review:
        """The review if it is made, and otherwise its place in the queue, which it joins if it must."""
        if played.key in self._failed:
            self._failed.remove(played.key)
            raise Refusal.of("unavailable.review")
        if played.key in self._made:
            self._made.move_to_end(played.key)
            found = json.loads(self._made[played.key])
            if number := found.get("illegal"):
                raise Refusal.of("illegal_move.in_review", number=number, move=played.moves[number - 1])
            return Review(status="ready", **found)
        place = self._place_of(played)
        return Review(status="waiting", ahead=self._join(played, address) if place is None else place)

    def _place_of(self, played: PlayedGame) -> int | None:
        return next((place for place, it in enumerate(self._waiting) if it.played.key == played.key), None)

    def _join(self, played: PlayedGame, address: str) -> int:
        if len(self._waiting) >= MOST_WAITING:
            raise Refusal.of("rate_limited.review_queue")
        if not self._waiting:
            self._tasks.spawn(self._work())
        present = self._waiting[0].round if self._waiting else 0
        own = max((it.round + 1 for it in self._waiting if it.address == address), default=present)
        place = sum(it.round <= own for it in self._waiting)
        self._waiting.insert(place, _Waiting(played, address, own))
        return place

    async def _work(self) -> None:
        while self._waiting and not self._tasks.stopped:
            played = self._waiting[0].played
            try:
                self._made[played.key] = json.dumps(await self._worker.ask(played.job))
            except WorkerFailed as failure:
                log.warning("A game could not be reviewed: %s", failure)
                if len(self._failed) >= MOST_WAITING:
                    self._failed.pop()
                self._failed.add(played.key)
            del self._waiting[0]
            if len(self._made) > MOST_KEPT:
                self._made.popitem(last=False)
