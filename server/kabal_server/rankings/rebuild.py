"""Working ratings and boards out again from the runs, while the server goes on.

The long part reads a snapshot and holds nobody up. Only the differences are written.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Final

from kabal_server.store import Db, Row, Store

from .entries import refresh_player
from .rating import Rating, after_duel, counts
from .ratings import SAVE_CHANGE, SAVE_RATING, change_of

BATCH: Final = 1000
CLOCK_SLACK_MS: Final = 3_600_000
"""Duels are found by when they closed, and a wall clock can step back."""
_DUELS: Final = """
    SELECT runs.id, contest_id, player_id, score, moves, status, turn, closed_wall,
        rating_before, rating_after, provisional
    FROM contests JOIN runs ON contest_id = contests.id WHERE rated AND game = :game AND closed_wall >= :since
    ORDER BY turn, contest_id, player_id"""


class _Ledger:
    def __init__(self, game: str) -> None:
        self.game = game
        self.ratings: dict[str, tuple[Rating, int]] = {}
        self.corrections: list[Row] = []
        self._applied: set[str] = set()
        self._latest_wall = 0

    async def catch_up(self, db: Db) -> None:
        rows = await db.all(_DUELS, game=self.game, since=self._latest_wall - CLOCK_SLACK_MS)
        for contest, runs in groupby(rows, lambda run: run["contest_id"]):
            if contest not in self._applied:
                self._applied.add(contest)
                self._apply(list(runs))

    def _apply(self, runs: Sequence[Row]) -> None:
        self._latest_wall = max(self._latest_wall, runs[0]["closed_wall"])
        changes: list[Row] = [
            {"id": run["id"], "rating_before": None, "rating_after": None, "provisional": None} for run in runs
        ]
        if counts(runs):
            before = [self.ratings.get(run["player_id"], (Rating(), 0))[0] for run in runs]
            after = after_duel(before, runs)
            changes = list(map(change_of, runs, before, after))
            self.ratings |= {run["player_id"]: (new, run["turn"]) for run, new in zip(runs, after, strict=True)}
        pairs = zip(runs, changes, strict=True)
        self.corrections += [change for run, change in pairs if any(run[name] != change[name] for name in change)]

    async def save(self, db: Db) -> list[str]:
        """Returns the players whose ratings were wrong."""
        await db.lock(f"ratings {self.game}")
        await self.catch_up(db)
        rows = await db.all("SELECT * FROM ratings WHERE game = :game", game=self.game)
        stored = {row["player_id"]: (Rating(row["mu"], row["sigma"]), row["turn"]) for row in rows}
        unrated = list(stored.keys() - self.ratings.keys())
        await db.run("DELETE FROM ratings WHERE player_id IN :ids AND game = :game", ids=unrated, game=self.game)
        wrong = {player: right for player, right in self.ratings.items() if stored.get(player) != right}
        await db.many(
            SAVE_RATING,
            [{"player": who, "game": self.game, "turn": turn, **it._asdict()} for who, (it, turn) in wrong.items()],
        )
        return [*unrated, *wrong]


async def rebuild_ratings(store: Store, game: str) -> list[str]:
    """Returns the players whose ratings changed. Their entries have yet to be refreshed."""
    ledger = _Ledger(game)
    await store.read(ledger.catch_up)
    changed = await store.write(ledger.save)
    for start in range(0, len(ledger.corrections), BATCH):
        await store.write(partial(_correct, ledger.corrections[start : start + BATCH]))
    return changed


async def rebuild_entries(store: Store, players: list[str], on_progress: Callable[[int, int], object]) -> int:
    """Returns how many entries changed. A transaction a player, so that moves are committed in between."""
    changed = 0
    for done, player in enumerate(players):
        on_progress(done, len(players))
        changed += await store.write(partial(refresh_player, player_id=player))
    return changed


async def _correct(changes: list[Row], db: Db) -> None:
    await db.many(SAVE_CHANGE, changes)
