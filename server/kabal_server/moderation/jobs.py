"""What follows an action: ratings are worked out again, notices are sent, and bans and holds run out.

It is all found in the store, because `kabal admin` acts from another process and a node may die half way.
"""

from collections.abc import Callable
from typing import NamedTuple

from kabal_protocol.parts import Player
from kabal_server.accounts.former_names_repo import forget_former_names
from kabal_server.accounts.restrictions_repo import bans_ended
from kabal_server.core.causes_repo import Change, Due
from kabal_server.core.database import Store
from kabal_server.core.ids import first_id_at
from kabal_server.core.scheduler import BATCH, Scheduler, together
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Hook, Snapshot, Transaction, Transactions
from kabal_server.rankings.rebuild import rebuild_ratings
from kabal_server.rankings.repo import games_to_recount
from kabal_server.tournaments import closures_repo
from kabal_server.tournaments.closures import Closures

from . import holds, holds_repo, repo
from .actions import end_ban
from .cases import REPORTS_KEPT_MS
from .notices import announce


class _Due(NamedTuple):
    unbanned: list[str]
    notified: list[str]
    games: list[str]
    new_holds: list[str]
    old_holds: list[str]
    closures: list[str]


def schedule(
    scheduler: Scheduler,
    transactions: Transactions,
    store: Store,
    settings: ServerSettings,
    renamed: Hook[[Player]],
    closures: Closures,
) -> Callable[[], None]:
    """Returns a way to have it done now."""

    async def follow_up() -> bool:
        due = await transactions.read_now(_due)
        if due.games:
            recounting.run_now()
        await together(transactions.write(closures.carry_out, code) for code in due.closures)
        for player_id in due.unbanned:
            await transactions.write(end_ban, player_id)
        await together(transactions.write(announce, player_id, renamed) for player_id in due.notified)
        if due.new_holds and (await holds.begin(transactions, due.new_holds, settings) or len(due.new_holds) == BATCH):
            following_up.run_now()
        for run_id in due.old_holds:
            await holds.end(transactions, run_id)
            following_up.run_now()
        return bool(due.closures)  # One waits for its races to end.

    async def recount() -> None:
        for game in await transactions.read(games_to_recount):
            await rebuild_ratings(store, game, whole=False)
            following_up.run_now()

    following_up = scheduler.when(
        1000,
        follow_up,
        Due("notices", "NOT announced"),
        Due("recounts", "done < wanted"),
        Change("closures"),
        Due("runs", "status = 'held' AND hold_ends_wall IS NULL"),
        Due("runs.hold_ends_wall", "status = 'held'"),
        Due("players.ban_until_wall", "NOT deleted"),
    )
    recounting = scheduler.when(600_000, recount)
    scheduler.every(3_600_000, lambda: transactions.write(_forget_old_reports))
    return following_up.run_now


async def recount_ratings(store: Store) -> None:
    """For `kabal admin`, which cannot count on a server to do it."""
    for game in await store.read(games_to_recount):
        await rebuild_ratings(store, game, whole=False)


async def _due(at: Snapshot) -> _Due:
    db = at.db
    return _Due(
        await bans_ended(db, at.wall, BATCH),
        await repo.players_to_notify(db, BATCH),
        await games_to_recount(db),
        await holds_repo.new_holds(db, BATCH),
        await holds_repo.due_holds(db, at.wall, BATCH),
        await closures_repo.pending_codes(db, BATCH),
    )


async def _forget_old_reports(tx: Transaction) -> None:
    await repo.forget_old_cases(tx.db, first_id_at(tx.wall - REPORTS_KEPT_MS))
    await forget_former_names(tx.db, tx.wall)
