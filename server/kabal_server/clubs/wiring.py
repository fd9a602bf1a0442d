"""Builds the clubs' parts, and connects them to tournaments, accounts and the scheduler."""

from typing import Final

from kabal_server.accounts.deletion import Deletion
from kabal_server.core.routing import Router
from kabal_server.core.scheduler import BATCH, Scheduler, together
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transactions
from kabal_server.tournaments.wiring import Parts

from . import handlers, pages, repo
from .access import may_enter
from .hosting import Hosting
from .local_time import find_zone
from .membership import Memberships
from .open_arena import OpenArena
from .weeklies import Weeklies

LOOK_EVERY_MS: Final = 5000


def register(
    router: Router,
    parts: Parts,
    deletion: Deletion,
    scheduler: Scheduler,
    transactions: Transactions,
    settings: ServerSettings,
) -> None:
    hosting, arena = Hosting(parts.tournaments.scorer), OpenArena(parts.tournaments, settings)
    weeklies = Weeklies(parts.tournaments, hosting, settings.max_tournaments)
    memberships = Memberships(hosting, weeklies, settings.max_clubs)
    parts.tournaments.made_for_club.subscribe(hosting.adopt)
    parts.rulings.directing.subscribe(hosting.follow_organisers)
    parts.entries.welcomes.append(may_enter)
    deletion.deleting.subscribe(memberships.leave_all)
    handlers.register_commands(router, memberships, weeklies)
    handlers.register_queries(router, arena, settings.max_page)
    pages.register(router, transactions, arena)
    find_zone("UTC")  # Loads the list of zones.

    async def make_weeklies() -> None:
        due = await transactions.read_now(lambda at: repo.clubs_with_due_weeklies(at.db, at.wall, BATCH))
        await together(transactions.write(weeklies.make_due, code) for code in due)

    async def follow_bans() -> None:
        # `kabal admin` bans from another process, and can tell us only through the store.
        clubs = await transactions.read(repo.clubs_with_banned_organisers, BATCH)
        await together(transactions.write(memberships.replace_banned_organisers, code) for code in clubs)

    async def make_arena() -> None:
        if await transactions.read_now(arena.is_due):
            await transactions.write(arena.make_due)

    scheduler.every(LOOK_EVERY_MS, make_weeklies)
    scheduler.every(LOOK_EVERY_MS, follow_bans)
    if arena.every_ms:
        scheduler.every(LOOK_EVERY_MS, make_arena)
