"""What an operator can do. It works on the store alone, so it can run beside a live server.

Every change goes through `moderation.actions`, as a moderator's does, and is logged.
"""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Final

from kabal_engine import GAMES
from kabal_protocol.moderation import messages
from kabal_protocol.moderation.parts import Invitation
from kabal_protocol.moderation.requests import FindGroups
from kabal_protocol.parts import Finish, Player
from kabal_protocol.tournaments.parts import TableEffect
from kabal_server.accounts import restrictions_repo as restrictions
from kabal_server.accounts.players import find_player
from kabal_server.accounts.repo import all_player_ids
from kabal_server.contests import repo as contests_repo
from kabal_server.contests.kind import Kinds
from kabal_server.contests.race import RACE
from kabal_server.core.clock import Clock, SystemClock
from kabal_server.core.database import Db, Store, T, Work
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.fairplay.report import Report, report_on
from kabal_server.moderation import repo, views
from kabal_server.moderation.actions import Order, act, foresee
from kabal_server.moderation.jobs import recount_ratings
from kabal_server.moderation.queue import queue
from kabal_server.modes.challenges.challenge import CHALLENGE
from kabal_server.modes.dailies.daily import DAILY
from kabal_server.modes.practice.practice import PRACTICE
from kabal_server.rankings.rebuild import rebuild_entries, rebuild_ratings
from kabal_server.tournaments.kinds import LARGE_ROUND, TOURNAMENT_RACE

OnProgress = Callable[[int, int], object]
ORDERS_A_WRITE: Final = 20
REST: Final = 3
"""How many times as long as a write took. A server that finds SQLite locked looks again at doubling intervals."""


class _GivingWay:
    """A store that leaves the write lock free most of the time, for nothing makes two processes take turns at it."""

    def __init__(self, store: Store) -> None:
        self.read, self.append, self.close = store.read, store.append, store.close
        self._store, self._rested_at = store, 0.0

    async def write(self, work: Work[T], *, urgent: bool = False) -> T:
        await asyncio.sleep(self._rested_at - time.monotonic())
        began = time.monotonic()
        result = await self._store.write(work, urgent=urgent)
        self._rested_at = began + (1 + REST) * (time.monotonic() - began)
        return result


class Admin:
    def __init__(
        self, store: Store, on_progress: OnProgress = lambda done, total: None, clock: Clock | None = None
    ) -> None:
        self._store, self._on_progress, self._clock = _GivingWay(store), on_progress, clock or SystemClock()
        self.kinds = Kinds(RACE, PRACTICE, DAILY, CHALLENGE, TOURNAMENT_RACE, LARGE_ROUND)

    async def do(self, *orders: Order) -> list[messages.Moderated]:
        """A few to a transaction, so that a long list of words does not hold a running server up."""

        async def work(some: tuple[Order, ...], db: Db) -> list[messages.Moderated]:
            # No action reads play time, or has an event: the server finds what it must send in the store.
            tx = Transaction(db, 0, self._clock.wall_ms())
            return [await views.outcome_of(db, await act(tx, None, order)) for order in some]

        outcomes = []
        for start in range(0, len(orders), ORDERS_A_WRITE):
            outcomes += await self._store.write(partial(work, orders[start : start + ORDERS_A_WRITE]))
        await recount_ratings(self._store)
        return outcomes

    async def foresee(self, order: Order) -> TableEffect | None:
        return await self._store.read(lambda db: foresee(Snapshot(db, 0, self._clock.wall_ms()), order))

    async def ban(
        self, who: str, *, banned: bool = True, reason: str | None = None, duration_ms: int | None = None
    ) -> Player:
        return await self._change(Order("ban" if banned else "unban", reason, player=who, duration_ms=duration_ms))

    async def rename(self, who: str, name: str, reason: str | None = None) -> Player:
        return await self._change(Order("rename", reason, player=who, name=name))

    async def _change(self, order: Order) -> Player:
        """Returns the player as they are afterwards."""
        player = await self._store.read(partial(find_player, id_or_name=order.needs("player")))
        await self.do(order)
        return await self._store.read(partial(find_player, id_or_name=player.id))

    async def evidence(self, ms_per_decision: int, most: int) -> Report:
        return await report_on(self._store, ms_per_decision, most, self._on_progress)

    async def rebuild(self) -> dict[str, int]:
        """How many ratings and entries had to be corrected."""
        corrected = [await rebuild_ratings(self._store, game) for game in GAMES]
        entries = await rebuild_entries(self._store, await self._store.read(all_player_ids), self._on_progress)
        return {
            "ratings": sum(it.ratings for it in corrected),
            "entries": entries + sum(it.entries for it in corrected),
        }

    async def held(self) -> list[Finish]:
        return await self._store.read(contests_repo.held_finishes)

    async def queue(self) -> messages.ModerationQueue:
        return await self._store.read(lambda db: queue(Snapshot(db, 0, self._clock.wall_ms()), self.kinds, None))

    async def review(self, run_id: str) -> messages.RunReview:
        return await self._store.read(lambda db: views.run_review(db, self.kinds, None, run_id))

    async def finish_of(self, run_id: str) -> Finish:
        return Finish(**dict((await self.review(run_id)).run))

    async def players(self, text: str, *, only_banned: bool) -> messages.FoundPlayers:
        return await self._store.read(partial(views.found_players, text=text, only_banned=only_banned))

    async def rooms(self, text: str) -> messages.FoundRooms:
        return await self._store.read(partial(views.found_rooms, text=text))

    async def groups(self, request: FindGroups) -> messages.FoundGroups:
        return await self._store.read(partial(views.found_groups, request=request))

    async def log(self, before: int | None = None) -> messages.ModerationLog:
        return await self._store.read(partial(views.log_page, before=before))

    async def moderators(self) -> list[Player]:
        return await self._store.read(repo.moderators)

    async def barred_words(self) -> list[str]:
        return await self._store.read(restrictions.barred_words)

    async def invitations(self) -> list[Invitation]:
        return await self._store.read(partial(restrictions.working_invitations, wall=self._clock.wall_ms()))
