"""Builds the clubs' parts, and connects them to tournaments, accounts and the scheduler."""

from typing import Final

from kabal_server.accounts.deletion import Deletion
from kabal_server.core.causes_repo import Change, Due
from kabal_server.core.days import DAY_MS
from kabal_server.core.routing import Router
from kabal_server.core.scheduler import BATCH, Scheduler, together
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transactions
from kabal_server.tournaments.wiring import Parts

from . import handlers, pages, repo
from .access import may_enter
from .bans import follow_bans
from .hosting import Hosting
from .membership import Memberships
from .open_arena import OpenArena
from .weeklies import Weeklies
from .wrong_clock import SLACK_MS
from .zones import find_zone

LOOK_EVERY_MS: Final = 5000


def register(
    router: Router,
    parts: Parts,
    deletion: Deletion,
    scheduler: Scheduler,
    transactions: Transactions,
    settings: ServerSettings,
) -> None:
    hosting, arena = Hosting(parts), OpenArena(parts.tournaments, settings)
    weeklies = Weeklies(parts.tournaments, parts.rulings)
    memberships = Memberships(hosting, weeklies)
    parts.tournaments.made_for_club.subscribe(hosting.adopt)
    parts.rulings.directing.subscribe(hosting.follow_organisers)
    parts.entries.welcomes.append(may_enter)
    parts.entries.entering.subscribe(hosting.refuse_removed)
    parts.closures.of_club.subscribe(memberships.follow_moderator)
    deletion.deleting.subscribe(memberships.leave_all)
    handlers.register_commands(router, memberships)
    handlers.register_queries(router, arena, settings.max_page)
    pages.register(router, transactions, arena)
    find_zone("UTC")  # Loads the list of zones.

    latest_wall: int | None = None

    async def mend_schedules(wall: int) -> None:
        clubs = await transactions.read(repo.clubs_with_weeklies_ahead, wall + SLACK_MS, wall + 8 * DAY_MS)
        await together(transactions.write(weeklies.mend, code) for code in clubs)
        if arena.every_ms:
            await transactions.write(arena.mend)

    async def make_tournaments() -> None:
        nonlocal latest_wall
        wall = scheduler.clock.wall_ms()
        # Only at the start and when the date goes back, or nodes whose clocks disagree would undo each other's work.
        if latest_wall is None or wall < latest_wall - SLACK_MS:
            await mend_schedules(wall)
        latest_wall = wall
        due = await transactions.read(repo.clubs_with_due_weeklies, wall, BATCH)
        await together([*(transactions.write(weeklies.make_due, code) for code in due), make_arena()])

    async def make_arena() -> None:
        if arena.every_ms and await transactions.read_now(arena.is_due):
            await transactions.write(arena.make_due)

    def arena_has_begun() -> bool:
        every_ms = arena.every_ms
        return every_ms > 0 and scheduler.clock.wall_ms() // every_ms != (latest_wall or 0) // every_ms

    async def look_for_bans() -> None:
        clubs = await transactions.read(repo.clubs_behind_bans, BATCH)
        await together(transactions.write(follow_bans, hosting, code) for code in clubs)

    causes = Due("club_weeklies.due_wall"), Change("club_weeklies")
    scheduler.when(LOOK_EVERY_MS, make_tournaments, *causes, needed=arena_has_begun)
    scheduler.when(LOOK_EVERY_MS, look_for_bans, Change("players"), Change("club_members"))
