"""What an operator can do. It works on the store alone, so it can run beside a live server."""

from collections.abc import Callable
from functools import partial

from kabal_engine import GAMES, Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.parts import Finish, Player, Status
from kabal_server.accounts.players import find_player, rename
from kabal_server.accounts.repo import all_player_ids, set_banned
from kabal_server.contests import repo as contests_repo
from kabal_server.contests.lifecycle import store_ranks
from kabal_server.core.database import Db, Store
from kabal_server.rankings.entries import refresh_player
from kabal_server.rankings.rebuild import rebuild_entries, rebuild_ratings
from kabal_server.tournaments.repo import mark_stale

OnProgress = Callable[[int, int], object]


class Admin:
    def __init__(self, store: Store, on_progress: OnProgress = lambda done, total: None) -> None:
        self._store, self._on_progress = store, on_progress

    async def held(self) -> list[Finish]:
        return await self._store.read(contests_repo.held_finishes)

    async def release(self, run_id: str) -> Finish:
        return await self._judge(run_id, "ok", None)

    async def strike(self, run_id: str, reason: str) -> Finish:
        return await self._judge(run_id, "struck", reason)

    async def ban(self, who: str, *, banned: bool = True) -> Player:
        async def work(db: Db) -> Player:
            player = await find_player(db, who)
            await db.lock(player.id)
            await set_banned(db, player.id, banned=banned)
            await refresh_player(db, player.id)
            return player

        return await self._store.write(work)

    async def rename(self, who: str, name: str) -> Player:
        async def work(db: Db) -> Player:
            return await rename(db, (await find_player(db, who)).id, name)

        return await self._store.write(work)

    async def rebuild(self) -> dict[str, int]:
        """How many ratings and entries had to be corrected."""
        ratings = sum([len(await rebuild_ratings(self._store, game)) for game in GAMES])
        players = await self._store.read(all_player_ids)
        return {"ratings": ratings, "entries": await rebuild_entries(self._store, players, self._on_progress)}

    async def _judge(self, run_id: str, status: Status, reason: str | None) -> Finish:
        finish, rated_game = await self._store.write(partial(_set_status, run_id, status, reason))
        if rated_game:
            await rebuild_entries(self._store, await rebuild_ratings(self._store, rated_game), self._on_progress)
        return finish


async def _set_status(run_id: str, status: Status, reason: str | None, db: Db) -> tuple[Finish, str | None]:
    run = await contests_repo.run_by_id(db, run_id)
    if run is None or run.outcome is None:
        raise Refusal.of("unknown_run.ended", run=quoted(run_id))
    await db.lock(run.player_id, run.contest_id)
    await contests_repo.set_status(db, run_id, status, reason)
    await refresh_player(db, run.player_id)
    contest = await contests_repo.contest_by_id(db, run.contest_id)
    if contest.code:
        await mark_stale(db, contest.code)
    if await contests_repo.has_stored_ranks(db, contest.id):
        await store_ranks(db, contest.id)
    return Finish(**dict(await contests_repo.finish_of(db, run_id))), contest.game if contest.rated else None
