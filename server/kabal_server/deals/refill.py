"""Keeps the deal pool full, with deals that a worker process has won."""

import asyncio
import logging
from collections.abc import Callable
from typing import Final

from kabal_engine import GAMES, Game, Position, parse_move, play_back
from kabal_server.core.child_process import ChildFailed, ChildProcess
from kabal_server.core.database import Store, StoreUnavailable

from . import repo
from .dealer import Secret

log = logging.getLogger("kabal")
RECOUNT_SECONDS: Final = 0.5


class Refill:
    def __init__(self, store: Store, worker: ChildProcess, pool_size: int, on_added: Callable[[], object]) -> None:
        self._store, self._worker, self._pool_size, self._on_added = store, worker, pool_size, on_added

    async def run(self) -> None:
        while True:
            try:
                if await self.add_one():
                    continue
            except (ChildFailed, StoreUnavailable) as failure:
                log.warning("Cannot refill the pool of deals: %s", getattr(failure, "cause", failure))
            await asyncio.sleep(RECOUNT_SECONDS)

    async def add_one(self) -> bool:
        """For the game that has fewest. If none can be found for that, the next has its turn."""
        sizes = await self._store.read(repo.pool_sizes)
        for game in sorted(sizes, key=sizes.__getitem__):
            if sizes[game] < self._pool_size and await self._add(GAMES[game]):
                self._on_added()
                return True
        return False

    async def _add(self, game: Game) -> bool:
        if (found := await self._worker.ask({"game": game.id})) is None:
            log.warning("The solver won none of the %s deals that it tried", game.title)
            return False
        if not play_back(Position.start(game, found["seed"]), map(parse_move, found["moves"])).last.table.won:
            raise ChildFailed("the worker gave a line that does not win")
        await self._store.write(lambda db: repo.add_deal(db, game.id, Secret(found["seed"], " ".join(found["moves"]))))
        return True
