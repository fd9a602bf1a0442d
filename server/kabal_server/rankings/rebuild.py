"""Working ratings and boards out again from the runs, while the server goes on.

The long part reads a snapshot and holds nobody up. Only the differences are written.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Final

from kabal_server.core.database import Db, Store

from . import repo
from .entries import refresh_player
from .rating import Rating, after_duel, counts
from .ratings import change_of
from .repo import Change, RatedRun, StoredRating

BATCH: Final = 1000
CLOCK_SLACK_MS: Final = 3_600_000
"""Duels are found by when they closed, and a wall clock can step back."""


class _Recount:
    """One game's ratings, from its first duel on."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._ratings: dict[str, StoredRating] = {}
        self._applied: set[str] = set()
        self._latest_wall = 0
        self.corrections: list[Change] = []

    async def catch_up(self, db: Db) -> None:
        rows = await repo.rated_runs_since(db, self._game, self._latest_wall - CLOCK_SLACK_MS)
        for contest, runs in groupby(rows, lambda run: run.contest_id):
            if contest not in self._applied:
                self._applied.add(contest)
                self._apply(list(runs))

    async def save(self, db: Db) -> list[str]:
        """Returns the players whose ratings were wrong."""
        await db.lock(f"ratings {self._game}")
        await self.catch_up(db)
        stored = await repo.ratings_in(db, self._game)
        unrated = list(stored.keys() - self._ratings.keys())
        await repo.delete_ratings(db, unrated, self._game)
        wrong = {player: right for player, right in self._ratings.items() if stored.get(player) != right}
        await repo.save_ratings(db, wrong.values())
        return [*unrated, *wrong]

    def _apply(self, runs: Sequence[RatedRun]) -> None:
        self._latest_wall = max(self._latest_wall, runs[0].closed_wall)
        changes = [Change(run.id) for run in runs]
        if counts(runs):
            before = [self._ratings[it.player_id].rating if it.player_id in self._ratings else Rating() for it in runs]
            after = after_duel(before, runs)
            changes = list(map(change_of, runs, before, after))
            for run, rating in zip(runs, after, strict=True):
                self._ratings[run.player_id] = StoredRating(run.player_id, self._game, *rating, run.turn)
        stored = [Change(run.id, run.rating_before, run.rating_after, run.provisional) for run in runs]
        self.corrections += [change for change in changes if change not in stored]


async def rebuild_ratings(store: Store, game: str) -> list[str]:
    """Returns the players whose ratings changed. Their entries have yet to be refreshed."""
    recount = _Recount(game)
    await store.read(recount.catch_up)
    changed = await store.write(recount.save)
    for start in range(0, len(recount.corrections), BATCH):
        await store.write(partial(repo.save_changes, changes=recount.corrections[start : start + BATCH]))
    return changed


async def rebuild_entries(store: Store, players: list[str], on_progress: Callable[[int, int], object]) -> int:
    """Returns how many entries changed. A transaction a player, so that moves are committed in between."""
    changed = 0
    for done, player in enumerate(players):
        on_progress(done, len(players))
        changed += await store.write(partial(refresh_player, player_id=player))
    return changed
