"""Compares a run with the bots and the solver while its endgame is being played, so that its result need not wait."""

from kabal_engine import Table
from kabal_server.accounts.repo import is_bot
from kabal_server.core.tasks import with_pauses
from kabal_server.core.transaction import Transactions
from kabal_server.live.live_run import LiveRun

from .backlog import stored_case
from .detector.case import Groundwork
from .examiners import Examiners


class LookAhead:
    def __init__(self, transactions: Transactions, examiners: Examiners, ms_per_decision: int) -> None:
        self._transactions, self._examiners, self._ms_per_decision = transactions, examiners, ms_per_decision
        self._compared: dict[str, Groundwork | None] = {}

    def groundwork(self, run_id: str) -> Groundwork | None:
        return self._compared.get(run_id)

    async def catch_up(self, runs: list[LiveRun]) -> None:
        """Given all of this node's runs that are to be judged. It takes one worker, and leaves results the others."""
        if self._compared:
            self._compared = {run.id: self._compared[run.id] for run in runs if run.id in self._compared}
        async for run in with_pauses(runs):
            if run.id not in self._compared and not run.over and _has_shown_its_last_card(run):
                self._compared[run.id] = await self._compare(run)

    async def _compare(self, run: LiveRun) -> Groundwork | None:
        if await self._transactions.read(is_bot, run.player_id):
            return None
        # The stored moves, because only those can never be replaced by others.
        _, case = await self._transactions.read(stored_case, run.id, self._ms_per_decision)
        return await self._examiners.compare_ahead(case)


def _has_shown_its_last_card(run: LiveRun) -> bool:
    return _hides_cards(run.position.opening) and not _hides_cards(run.position.table)


def _hides_cards(table: Table) -> bool:
    return bool(table.stock) or any(table.hidden)
