"""Keeps the deal pool full, with deals that a worker process has won and graded."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Final

from kabal_engine import GAMES, Game, Position, parse_move, play_back
from kabal_engine.grade import GRADES
from kabal_server.core.causes_repo import Change, Due
from kabal_server.core.database import Store, StoreUnavailable
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.workers import WorkerFailed, Workers

from . import repo
from .dealer import Secret
from .stock import Stock

log = logging.getLogger("kabal")
_FILLING: Final = "Refilling the deal pool"
_GRADING: Final = "Grading old deals"
PLAIN_TURNS: Final = 4
"""For each turn of the graded stocks, while both are short. Quick matches and most other games take a plain deal."""


class Refill:
    def __init__(
        self,
        store: Store,
        worker: Workers,
        pool_size: int,
        on_added: Callable[[], object],
        wanted_aside: Callable[[], Awaitable[dict[Stock, int]]],
    ) -> None:
        """`wanted_aside` gives how many deals the tournaments will need."""
        self._store, self._worker, self._on_added, self._wanted_aside = store, worker, on_added, wanted_aside
        self._sizes = {Stock(game): pool_size for game in GAMES}
        self._sizes |= {Stock(game, grade): max(1, pool_size // len(GRADES)) for game in GAMES for grade in GRADES}
        self._plain_in_a_row, self._full = 0, False
        self._last_turn: Counter[Stock] = Counter()

    async def fill(self) -> None:
        while await self.add_one() or not self._full:
            pass

    async def add_one(self) -> bool:
        """Draws a deal for the stock whose turn it is. If none can be found for that, the next has its turn."""
        short = await self._short_stocks()
        self._full = not short
        for stock in short:
            if not (secret := await self._draw(GAMES[stock.game])):
                continue
            self._last_turn[stock] = max(self._last_turn.values(), default=0) + 1
            self._plain_in_a_row = 0 if stock.grade else self._plain_in_a_row + 1
            # A plain stock never gets what a graded one turned down, or its deals would not be a fair sample.
            fitting = [it for it in short if (it.game, it.grade) == (stock.game, stock.grade and secret.grade)]
            if fitting:
                await self._store.write(partial(repo.add_deal, stock=fitting[0], secret=secret))
                self._on_added()
            return True
        return False

    async def grade_old_deals(self) -> None:
        """A database from before there were grades holds deals with none."""
        for deal in await self._store.read(repo.ungraded_deals):
            graded = await self._worker.ask(dict(deal))
            await self._store.write(partial(repo.save_grade, **deal, grade=graded["grade"]))

    async def _short_stocks(self) -> list[Stock]:
        """They take turns, and so do the plain and the graded as kinds, so that a run on one starves no other."""
        held, sizes = await self._store.read(repo.stock_sizes), self._sizes | await self._wanted_aside()
        fullness = {stock: held[stock] / size for stock, size in sizes.items() if size}
        short = [stock for stock in fullness if fullness[stock] < 1]
        grades_first = self._plain_in_a_row >= PLAIN_TURNS
        return sorted(short, key=lambda it: (bool(it.grade) != grades_first, self._last_turn[it], fullness[it]))

    async def _draw(self, game: Game) -> Secret | None:
        if (found := await self._worker.ask({"game": game.id})) is None:
            log.warning("The solver won none of the %s deals that it tried", game.title)
            return None
        if not play_back(Position.start(game, found["seed"]), map(parse_move, found["moves"])).last.table.won:
            raise WorkerFailed("the worker gave a line that does not win")
        return Secret(found["seed"], " ".join(found["moves"]), found["grade"])


@asynccontextmanager
async def refilling(refill: Refill, scheduler: Scheduler, *demands: Due | Change) -> AsyncIterator[None]:
    """`demands` are what changes how many deals the tournaments will need."""
    tasks = scheduler.tasks
    scheduler.when(500, tasks.on_call(_FILLING, partial(_persist, refill.fill, 0.5)), Change("pool"), *demands)
    scheduler.when(60_000, tasks.on_call(_GRADING, partial(_persist, refill.grade_old_deals, 60)))
    try:
        yield
    finally:
        await tasks.stop_service(_FILLING)
        await tasks.stop_service(_GRADING)


async def _persist(work: Callable[[], Awaitable[None]], pause_seconds: float) -> None:
    while True:
        try:
            return await work()
        except (WorkerFailed, StoreUnavailable) as failure:
            log.warning("Cannot refill the pool of deals: %s", getattr(failure, "cause", failure))
        await asyncio.sleep(pause_seconds)
