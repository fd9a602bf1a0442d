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
from .ratings import apply_duel
from .repo import Change, RatedRun, StoredRating

DUELS_A_READ: Final = 250
ROWS_A_WRITE: Final = 100


class Corrected(NamedTuple):
    ratings: int
    entries: int


class _Fix(NamedTuple):
    player: str
    stored: StoredRating | None
    right: StoredRating | None


class _Overtaken(Exception):
    """Another run has been struck or released since the recount began."""


class _NoPriorRating(Exception):
    """A duel closed before prior ratings were kept, so the recount must begin with the game's first."""


class _Recount:
    """One game's ratings, from one duel on. Each player starts from the rating that they brought to their next."""

    def __init__(self, store: Store, game: str, version: int, since_turn: int) -> None:
        self._store, self._game, self._version, self._since_turn = store, game, version, since_turn
        self._ratings: dict[str, StoredRating] = {}
        self._house: dict[str, Level] = {}
        self._players: set[str] = set()
        self._last = since_turn, ""

    async def correct(self, fixed: set[str], entries: set[str]) -> None:
        """Adds the players whose ratings, and whose entries, were wrong."""
        runs: list[RatedRun] = []
        while page := await self._store.read(partial(self._read_on, most=DUELS_A_READ)):
            runs += page
        while True:
            latest, stored = await self._store.read(self._read_latest)
            changes, fixes = await asyncio.to_thread(self._compare, runs + latest, stored)
            for start in range(0, len(fixes), ROWS_A_WRITE):
                entries.update(await self._store.write(partial(self._fix, fixes[start : start + ROWS_A_WRITE])))
            for start in range(0, len(changes), ROWS_A_WRITE):
                await self._store.write(partial(self._save_changes, changes[start : start + ROWS_A_WRITE]))
            if not fixes:
                return await self._store.write(self._finish)
            fixed.update(fix.player for fix in fixes)
            runs = []

    async def _read_on(self, db: Db, most: int) -> list[RatedRun]:
        runs = await repo.rated_runs_in(db, await repo.rated_duels_after(db, self._game, *self._last, most))
        for run in runs:
            self._last = run.turn, run.contest_id
            if self._since_turn and run.player_id not in self._players:
                if run.change.prior_turn is None:
                    raise _NoPriorRating
                if run.change.prior_turn:
                    prior = run.change.prior_mu or 0, run.change.prior_sigma or 0, run.change.prior_turn
                    self._ratings[run.player_id] = StoredRating(run.player_id, self._game, *prior)
                self._players.add(run.player_id)
        return runs

    async def _read_latest(self, db: Db) -> tuple[list[RatedRun], dict[str, StoredRating]]:
        latest, self._house = await self._read_on(db, 2**31 - 1), await repo.house_levels(db)
        if self._since_turn:
            return latest, await repo.ratings_among(db, list(self._players), self._game)
        return latest, await repo.ratings_in(db, self._game)

    def _compare(self, runs: list[RatedRun], stored: dict[str, StoredRating]) -> tuple[list[Change], list[_Fix]]:
        changes = [it for _, duel in groupby(runs, lambda run: run.contest_id) for it in self._apply(list(duel))]
        both = (_Fix(it, stored.get(it), self._ratings.get(it)) for it in stored.keys() | self._ratings.keys())
        return changes, [fix for fix in both if fix.stored != fix.right]

    def _apply(self, runs: Sequence[RatedRun]) -> Iterable[Change]:
        """Gives the changes that are not stored as they should be."""
        changes, moved = apply_duel(runs, self._ratings, self._house)
        for player, rating in moved.items():
            self._ratings[player] = StoredRating(player, self._game, *rating, runs[0].turn)
        return [change for change, run in zip(changes, runs, strict=True) if change != run.change]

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
        if (await repo.recount_of(db, self._game)).wanted != self._version:
            raise _Overtaken


async def rebuild_ratings(store: Store, game: str, *, whole: bool = True) -> Corrected:
    """Unless `whole`, from the earliest duel that a ruling has changed.

    Any number of these may run at once, in any process. One that is cut short is simply done again.
    """
    fixed, entries = set[str](), set[str]()
    while True:
        version, since_turn = await store.read(partial(repo.recount_of, game=game))
        try:
            await _Recount(store, game, version, 0 if whole else since_turn).correct(fixed, entries)
            return Corrected(len(fixed), len(entries))
        except _Overtaken:
            pass
        except _NoPriorRating:
            whole = True


async def rebuild_entries(store: Store, players: list[str], on_progress: Callable[[int, int], object]) -> int:
    """Returns how many entries changed. Only those that a snapshot shows to be wrong take the lock."""
    changed = 0
    for done, player in enumerate(players):
        on_progress(done, len(players))
        right, stored = await store.read(partial(right_and_stored, player_id=player))
        if right != stored:
            changed += await store.write(partial(refresh_player, player_id=player))
    return changed
