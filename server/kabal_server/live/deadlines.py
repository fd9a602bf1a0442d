"""Ends the runs and closes the contests whose time has come, and expels the players who have been banned."""

from kabal_server.contests.lifecycle import Contests
from kabal_server.contests.repo import due_to_close
from kabal_server.core.causes_repo import Change, Due
from kabal_server.core.scheduler import BATCH, Scheduler, together
from kabal_server.core.transaction import Transactions

from . import repo
from .journal import Journal
from .presence import Presence

OWNERS_TURN_MS = 2000
"""How long a run that is due is left to its player's own node, which may still be saving their last move."""


def schedule(
    scheduler: Scheduler,
    node_id: str,
    transactions: Transactions,
    contests: Contests,
    presence: Presence,
    journal: Journal,
) -> None:
    async def end_due_runs() -> None:
        due = await transactions.read_now(
            lambda at: repo.due_runs(at.db, node_id, at.now, at.now - OWNERS_TURN_MS, BATCH)
        )
        if due:
            # A move that arrived in time counts, even if it has yet to be saved.
            await journal.flushed()
            await together(transactions.write(contests.end_run, run, "timeout", only_if_due=True) for run in due)
            await close_due_contests()

    async def close_due_contests() -> None:
        due = await transactions.read_now(lambda at: due_to_close(at.db, at.wall, BATCH))
        await together(transactions.write(contests.close_if_due, contest) for contest in due)

    async def expel_banned() -> bool:
        banned = await transactions.read(repo.banned_but_present, BATCH)
        return await together(transactions.write(presence.expel_banned, player) for player in banned)

    scheduler.when(250, end_due_runs, Due("runs.due_at", "outcome IS NULL"))
    scheduler.when(1000, close_due_contests, Due("contests.closes_wall", "closed_wall IS NULL AND closes_wall > 0"))
    scheduler.when(1000, expel_banned, Change("moderation_log"))
