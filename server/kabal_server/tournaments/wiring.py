"""Builds the tournaments' parts, and connects them to contests, presence, the hub and the scheduler."""

from functools import partial
from typing import Final

from kabal_protocol.replay import Signer
from kabal_server.cluster.hub import Hub
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.causes_repo import Change, Due
from kabal_server.core.events import TournamentChanged
from kabal_server.core.routing import Router
from kabal_server.core.scheduler import BATCH, Scheduler, together
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.deals.dealer import Dealer
from kabal_server.live.presence import Arrival, Presence

from . import bans, bans_repo, due_repo, handlers, pages, repo
from .audience import Audience
from .closures import Closures
from .entries import Entries
from .kinds import LARGE_ROUND, TOURNAMENT_RACE
from .lifecycle import IDLE_MS, Tournaments
from .rulings import Rulings
from .scoring import Scorer
from .starter import Starter
from .stock import LOOK_AHEAD_MS

BATCHES_A_ROUND: Final = 25
"""Of one tournament, after which the others have their turn again."""
DEMANDS: Final = (
    Change("tournaments"),
    Change("tournament_members"),
    Due("tournaments.starts_wall", f"finished_wall IS NULL AND starts_wall > :wall + {LOOK_AHEAD_MS}", -LOOK_AHEAD_MS),
)
"""What changes how many deals must be laid aside."""


class Parts:
    def __init__(
        self, contests: Contests, presence: Presence, dealer: Dealer, signer: Signer, settings: ServerSettings
    ) -> None:
        self.scorer = scorer = Scorer(signer)
        self.tournaments = Tournaments(
            contests, scorer, Starter(contests, presence, dealer, scorer, settings.away_seconds)
        )
        self.entries = Entries(self.tournaments, contests, settings.max_entrants)
        self.rulings = Rulings(self.tournaments, self.entries)
        self.closures = Closures(self.tournaments, self.rulings)
        contests.kinds.add(TOURNAMENT_RACE)
        contests.kinds.add(LARGE_ROUND)
        contests.run_ended.subscribe(self.tournaments.run_ended)
        contests.contest_closed.subscribe(self.tournaments.race_closed)
        presence.expelled.subscribe(self.entries.expel)
        presence.arrived.subscribe(_list_own)
        presence.arrived.subscribe(lambda tx, arrival: repo.wake(tx.db, arrival.tournaments))
        presence.looked.subscribe(_list_own)


async def _list_own(tx: Transaction, arrival: Arrival) -> None:
    """Even on first taking control, for a player can join or organise while only looking."""
    arrival.tournaments = await repo.unfinished_codes_of(tx.db, arrival.player.id)


def register(
    parts: Parts,
    router: Router,
    scheduler: Scheduler,
    transactions: Transactions,
    hub: Hub,
    presence: Presence,
    audience: Audience,
    settings: ServerSettings,
) -> None:
    handlers.register_commands(router, parts.tournaments, parts.entries, parts.rulings, audience)
    handlers.register_queries(router, audience, transactions, settings.max_page, settings.away_seconds)
    pages.register(router, transactions, parts.scorer.signer)
    hub.subscribe(TournamentChanged, audience.changed)

    async def advance(code: str) -> None:
        for _ in range(BATCHES_A_ROUND):
            if not await transactions.write(parts.tournaments.advance, code):
                break

    async def advance_due(*, lively_only: bool) -> None:
        await together(map(advance, await transactions.read_now(due_repo.due_tournaments, lively_only=lively_only)))

    async def finish_idle() -> None:
        idle = await transactions.read_now(lambda at: repo.idle_tournaments(at.db, at.wall - IDLE_MS))
        await together(transactions.write(parts.tournaments.finish_if_idle, code) for code in idle)

    async def follow_bans() -> bool:
        banned = await transactions.read(repo.banned_but_involved, BATCH)
        await together(transactions.write(presence.expel_banned, player) for player in banned)
        back = await transactions.read(bans_repo.no_longer_banned, BATCH)
        await together(transactions.write(bans.give_back, parts.entries, parts.scorer, player) for player in back)
        return bool(banned or back)

    for ms, lively_only in (250, True), (2000, False):
        scheduler.when(ms, partial(advance_due, lively_only=lively_only), *due_repo.causes(lively_only=lively_only))
    scheduler.when(2000, follow_bans, Change("moderation_log"))
    scheduler.when(
        1000, audience.tick, Change("tournaments"), needed=lambda: audience.is_waiting(scheduler.play_clock.now())
    )
    scheduler.when(600_000, finish_idle, Due("tournaments.touched_wall", "finished_wall IS NULL", IDLE_MS))
