"""Keeps the deal pool full, with deals that a worker process has won."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Final

from kabal_engine import GAMES, Game, Position, parse_move, play_back
from kabal_server.core.child_process import ChildFailed, ChildProcess
from kabal_server.core.database import Store, StoreUnavailable

from . import repo
from .dealer import Secret

log = logging.getLogger("kabal")
RECOUNT_SECONDS: Final = 0.5


class Refill:
    def __init__(
        self,
        store: Store,
        worker: ChildProcess,
        pool_size: int,
        on_added: Callable[[], object],
        wanted_aside: Callable[[], Awaitable[dict[str, int]]],
    ) -> None:
        """`wanted_aside` gives how many more of each game the tournaments will need."""
        self._store, self._worker, self._pool_size, self._on_added = store, worker, pool_size, on_added
        self._wanted_aside = wanted_aside

    async def run(self) -> None:
        while True:
            try:
                if await self.add_one():
                    continue
            except (ChildFailed, StoreUnavailable) as failure:
                log.warning("Cannot refill the pool of deals: %s", getattr(failure, "cause", failure))
            await asyncio.sleep(RECOUNT_SECONDS)

    async def add_one(self) -> bool:
        """For the stock that is least full. If none can be found for that, the next has its turn."""
        sizes = await self._store.read(repo.stock_sizes)
        stocks = [(game, game, self._pool_size) for game in GAMES]
        stocks += [(repo.aside(game), game, size) for game, size in (await self._wanted_aside()).items() if size]
        for stock, game, size in sorted(stocks, key=lambda it: sizes.get(it[0], 0) / it[2]):
            if sizes.get(stock, 0) < size and await self._add(stock, GAMES[game]):
                self._on_added()
                return True
        return False

    async def _add(self, stock: str, game: Game) -> bool:
        if (found := await self._worker.ask({"game": game.id})) is None:
            log.warning("The solver won none of the %s deals that it tried", game.title)
            return False
        if not play_back(Position.start(game, found["seed"]), map(parse_move, found["moves"])).last.table.won:
            raise ChildFailed("the worker gave a line that does not win")
        await self._store.write(lambda db: repo.add_deal(db, stock, Secret(found["seed"], " ".join(found["moves"]))))
        return True
