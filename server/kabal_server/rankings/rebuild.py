"""Working ratings and boards out again from the runs, while the server goes on.

The duels are read a page at a time, and replayed on another thread. Only the differences are written, a few at a time,
and a rating is written only if it still stands as it was read. That is repeated until a snapshot shows no difference.
"""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Final, NamedTuple

from kabal_protocol.parts import Level
from kabal_server.core.database import Db, Store

from . import repo
from .entries import correct_rating_entries, refresh_player, right_and_stored
from .rating import counts
from .ratings import apply_duel
from .repo import Change, RatedRun, StoredRating

DUELS_A_READ: Final = 250
ROWS_A_WRITE: Final = 100
CLOCK_SLACK_MS: Final = 3_600_000
"""Duels are found by when they closed, and a wall clock can step back."""


class Corrected(NamedTuple):
    ratings: int
    entries: int


class _Fix(NamedTuple):
    player: str
    stored: StoredRating | None
    right: StoredRating | None


class _Overtaken(Exception):
    """Another run has been struck or released since the recount began."""


class _Recount:
    """One game's ratings, from its first duel on."""

    def __init__(self, store: Store, game: str, version: int) -> None:
        self._store, self._game, self._version = store, game, version
        self._ratings: dict[str, StoredRating] = {}
        self._house: dict[str, Level] = {}
        self._read: set[str] = set()
        self._latest_wall = 0

    async def correct(self, fixed: set[str], entries: set[str]) -> None:
        """Adds the players whose ratings, and whose entries, were wrong."""
        runs = await self._read_history()
        while True:
            latest, stored = await self._store.read(self._read_latest)
            self._note(latest)
            changes, fixes = await asyncio.to_thread(self._compare, runs + latest, stored)
            for start in range(0, len(fixes), ROWS_A_WRITE):
                entries.update(await self._store.write(partial(self._fix, fixes[start : start + ROWS_A_WRITE])))
            for start in range(0, len(changes), ROWS_A_WRITE):
                await self._store.write(partial(self._save_changes, changes[start : start + ROWS_A_WRITE]))
            if not fixes:
                return await self._store.write(self._finish)
            fixed.update(fix.player for fix in fixes)
            runs = []

    async def _read_history(self) -> list[RatedRun]:
        runs: list[RatedRun] = []
        while page := await self._store.read(partial(self._read_page, runs[-1] if runs else None)):
            runs += page
            self._note(page)
        return runs

    async def _read_page(self, last: RatedRun | None, db: Db) -> list[RatedRun]:
        wall, contest = (last.closed_wall, last.contest_id) if last else (0, "")
        return await repo.rated_runs_in(db, await repo.rated_duels_after(db, self._game, wall, contest, DUELS_A_READ))

    async def _read_latest(self, db: Db) -> tuple[list[RatedRun], dict[str, StoredRating]]:
        duels = await repo.rated_duels_after(db, self._game, self._latest_wall - CLOCK_SLACK_MS, "", 2**31 - 1)
        unread = [duel for duel in duels if duel not in self._read]
        self._house = await repo.house_levels(db)
        return await repo.rated_runs_in(db, unread), await repo.ratings_in(db, self._game)

    def _note(self, runs: list[RatedRun]) -> None:
        self._read.update(run.contest_id for run in runs)
        self._latest_wall = max([self._latest_wall, *(run.closed_wall for run in runs)])

    def _compare(self, runs: list[RatedRun], stored: dict[str, StoredRating]) -> tuple[list[Change], list[_Fix]]:
        runs.sort(key=lambda run: (run.turn, run.contest_id, run.player_id))
        changes = [it for _, duel in groupby(runs, lambda run: run.contest_id) for it in self._apply(list(duel))]
        both = (_Fix(it, stored.get(it), self._ratings.get(it)) for it in stored.keys() | self._ratings.keys())
        return changes, [fix for fix in both if fix.stored != fix.right]

    def _apply(self, runs: Sequence[RatedRun]) -> Iterable[Change]:
        """Gives the changes that are not stored as they should be."""
        changes = [Change(run.id) for run in runs]
        if counts(runs):
            changes, moved = apply_duel(runs, self._ratings, self._house)
            for player, rating in moved.items():
                self._ratings[player] = StoredRating(player, self._game, *rating, runs[0].turn)
        stored = [Change(run.id, run.rating_before, run.rating_after, run.provisional) for run in runs]
        return [change for change in changes if change not in stored]

    async def _fix(self, fixes: list[_Fix], db: Db) -> list[str]:
        await self._lock(db, *(fix.player for fix in fixes))
        now = await repo.ratings_among(db, [fix.player for fix in fixes], self._game)
        fixes = [fix for fix in fixes if now.get(fix.player) == fix.stored]
        await repo.delete_ratings(db, [fix.player for fix in fixes if not fix.right], self._game)
        await repo.save_ratings(db, [fix.right for fix in fixes if fix.right])
        return await correct_rating_entries(db, self._game, [fix.player for fix in fixes])

    async def _save_changes(self, changes: list[Change], db: Db) -> None:
        await self._lock(db)
        await repo.save_changes(db, changes)

    async def _finish(self, db: Db) -> None:
        await self._lock(db)
        await repo.finish_recount(db, self._game)

    async def _lock(self, db: Db, *players: str) -> None:
        await db.lock(f"ratings {self._game}", *players)
        if await repo.recount_wanted(db, self._game) != self._version:
            raise _Overtaken


async def rebuild_ratings(store: Store, game: str) -> Corrected:
    """Any number of these may run at once, in any process. One that is cut short is simply done again."""
    fixed, entries = set[str](), set[str]()
    while True:
        version = await store.read(partial(repo.recount_wanted, game=game))
        try:
            await _Recount(store, game, version).correct(fixed, entries)
        except _Overtaken:
            continue
        return Corrected(len(fixed), len(entries))


async def rebuild_entries(store: Store, players: list[str], on_progress: Callable[[int, int], object]) -> int:
    """Returns how many entries changed. Only those that a snapshot shows to be wrong take the lock."""
    changed = 0
    for done, player in enumerate(players):
        on_progress(done, len(players))
        right, stored = await store.read(partial(right_and_stored, player_id=player))
        if right != stored:
            changed += await store.write(partial(refresh_player, player_id=player))
    return changed
