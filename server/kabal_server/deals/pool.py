"""The stored pool of certified deals, and its refilling by a worker process."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from kabal_engine import GAMES, Game, Position, parse_move, play_back
from kabal_server.core.child_process import Child, ChildFailed
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Act
from kabal_server.store import Db, Store, StoreUnavailable

from .dealer import NoDeal, Purpose, Secret

log = logging.getLogger("kabal")
RECOUNT_SECONDS: Final = 0.5


class Pool:
    def __init__(self, store: Store, settings: ServerSettings) -> None:
        self._store, self._settings = store, settings
        self._worker = Child("kabal_server.deals.worker")

    async def deal(self, act: Act, game: Game, purpose: Purpose, players: list[str]) -> Secret:
        rationed = purpose != "daily" and not self._settings.no_rate_limits
        if rationed and not await self._within_allowance(act, players):
            raise NoDeal(game, "You have had many new deals in a short time. Waiting a few seconds for the next.")
        reserve = {"daily": 0, "quick": 1, "casual": self._settings.pool_reserve}[purpose]
        await act.db.lock(f"pool {game.id}")
        taken = await act.db.one(
            """DELETE FROM pool WHERE game = :game
            AND seed = (SELECT seed FROM pool WHERE game = :game ORDER BY seed LIMIT 1 OFFSET :reserve)
            RETURNING seed, line""",
            game=game.id,
            reserve=reserve,
        )
        if taken is None:
            raise NoDeal(game, "Waiting for the server to find a winnable deal.")
        if rationed:
            await act.db.run(
                """UPDATE players SET deals_at = CASE WHEN deals_at > :now THEN deals_at ELSE :now END + :cost
                WHERE id IN :players""",
                players=players,
                now=act.now,
                cost=round(self._settings.deal_seconds * 1000),
            )
        return Secret(taken["seed"], taken["line"])

    def start(self, on_refill: Callable[[], object]) -> None:
        self._refilling = asyncio.create_task(self._refill(on_refill))

    async def stop(self) -> None:
        self._refilling.cancel()
        with suppress(asyncio.CancelledError):
            await self._refilling
        await self._worker.close()

    async def _within_allowance(self, act: Act, players: list[str]) -> bool:
        """One is enough, so that a greedy player does not make their rivals wait."""
        await act.db.lock(*players)
        limit = act.later(self._settings.deal_seconds * (self._settings.deal_burst - 1))
        within = "SELECT 1 FROM players WHERE id IN :players AND house IS NULL AND deals_at <= :limit LIMIT 1"
        return await act.db.one(within, players=players, limit=limit) is not None

    async def _refill(self, on_refill: Callable[[], object]) -> None:
        while True:
            try:
                sizes = await self._store.read(pool_sizes)
                lowest = min(sizes, key=sizes.__getitem__)
                if sizes[lowest] < self._settings.pool_size:
                    await self._add(GAMES[lowest])
                    on_refill()
                    continue
            except (ChildFailed, StoreUnavailable) as failure:
                log.warning("Cannot refill the pool of deals: %s", getattr(failure, "cause", failure))
            await asyncio.sleep(RECOUNT_SECONDS)

    async def _add(self, game: Game) -> None:
        found = await self._worker.ask({"job": "certify", "game": game.id})
        if not play_back(Position.start(game, found["seed"]), map(parse_move, found["moves"])).last.table.won:
            raise ChildFailed("the worker gave a line that does not win")
        await self._store.write(partial(_insert, game, Secret(found["seed"], " ".join(found["moves"]))))


async def pool_sizes(db: Db) -> dict[str, int]:
    counted = {
        row["game"]: row["size"] for row in await db.all("SELECT game, count(*) AS size FROM pool GROUP BY game")
    }
    return {game: counted.get(game, 0) for game in GAMES}


async def _insert(game: Game, secret: Secret, db: Db) -> None:
    await db.insert("pool", game=game.id, seed=secret.seed, line=secret.line)
