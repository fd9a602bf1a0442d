"""Fair play's subscriptions, jobs and workers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from kabal_server.accounts.deletion import Deletion
from kabal_server.core.causes_repo import Due
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.transaction import Transactions

from . import repo
from .backlog import Backlog
from .judge import Judge
from .notes import Notes

HOUR_MS: Final = 3_600_000
_BACKLOG: Final = "Examining runs"


def register(notes: Notes, deletion: Deletion, scheduler: Scheduler, transactions: Transactions) -> None:
    deletion.deleted.subscribe(lambda tx, player_id: repo.forget_player(tx.db, player_id))
    scheduler.every(1000, notes.save, notes.any_unsaved)
    scheduler.every(HOUR_MS, lambda: transactions.write(lambda tx: repo.forget_origins(tx.db, tx.wall - HOUR_MS)))


@asynccontextmanager
async def examining(judge: Judge, transactions: Transactions, scheduler: Scheduler) -> AsyncIterator[None]:
    tasks, backlog = scheduler.tasks, Backlog(transactions, judge.examiners, judge.ms_per_decision)
    scheduler.when(1000, tasks.on_call(_BACKLOG, backlog.run), Due("unexamined.due_at"))
    try:
        yield
    finally:
        await tasks.stop_service(_BACKLOG)
        await judge.examiners.close()
