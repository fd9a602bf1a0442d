"""The arena that a public server holds by itself."""

from collections.abc import Iterator
from itertools import count
from typing import Final, NamedTuple

from kabal_engine.game import EASTHAVEN, EIGHT_OFF
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.tournaments.lifecycle import Tournaments

from . import repo
from .wrong_clock import free_slots

SCHEDULE: Final = "arena"
PUBLIC_EVERY_HOURS: Final = 3
_GAMES: Final = (EIGHT_OFF, EASTHAVEN)


class PlannedArena(NamedTuple):
    slot: str
    name: str
    settings: TournamentSettings


class OpenArena:
    """Its times are counted from 1970 in UTC, so every node plans the same ones."""

    def __init__(self, tournaments: Tournaments, settings: ServerSettings) -> None:
        hours = settings.arena_hours
        if hours is None:
            hours = PUBLIC_EVERY_HOURS if settings.proxies else 0
        self.every_ms, self._length_ms = hours * 3_600_000, settings.arena_minutes * 60_000
        self._tournaments = tournaments

    async def still_to_make(self, at: Snapshot) -> Iterator[PlannedArena]:
        """Without end, unless the server holds none."""
        if not self.every_ms:
            return iter(())
        made = await repo.made_from(at.db, SCHEDULE, self._next(at).slot)
        return (it for it in map(self._planned, count(at.wall // self.every_ms + 1)) if it.slot not in made)

    async def is_due(self, at: Snapshot) -> bool:
        """The next is made as the one before it starts."""
        return next(await self.still_to_make(at)).slot == self._next(at).slot

    async def mend(self, tx: Transaction) -> None:
        """After the clock has been wrong."""
        await tx.db.lock("open arena")
        await free_slots(tx, self._tournaments, SCHEDULE, self._next(tx).slot)

    async def make_due(self, tx: Transaction) -> None:
        """It may be called at any time, by any node, any number of times."""
        await tx.db.lock("open arena")
        if await self.is_due(tx):
            slot, name, settings = next(await self.still_to_make(tx))
            made = await self._tournaments.create(tx, name, settings, [])
            await repo.add_made(tx.db, repo.Made(SCHEDULE, slot, made.code))

    def _next(self, at: Snapshot) -> PlannedArena:
        return self._planned(at.wall // self.every_ms + 1)

    def _planned(self, number: int) -> PlannedArena:
        game, starts = _GAMES[number % len(_GAMES)], number * self.every_ms
        settings = TournamentSettings(
            format="arena", games=[game.id], duration_ms=self._length_ms, starts=starts, listed=True, bots=False
        )
        return PlannedArena(f"{starts:015}", f"{game.title} open arena", settings)
