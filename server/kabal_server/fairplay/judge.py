"""Decides whether a run is held, after it has been stopped and before it can count anywhere."""

import asyncio
from functools import partial
from typing import Final

from kabal_server.contests.contest import Contest, LoggedMove, Participant, Run
from kabal_server.contests.lifecycle import ApplyVerdict, Examination
from kabal_server.contests.race import RACE
from kabal_server.core.clock import Clock
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.live.live_run import LiveRun

from . import repo
from .cases import case_of, save_findings
from .detector.case import Case, Finding, Groundwork
from .detector.timing import timing_findings
from .examiners import Examiners, reason_to_hold
from .look_ahead import LookAhead
from .notes import Notes

LEAST_HOME: Final = 26
"""A run that stops short of the win still outranks those who are stuck, so it is judged from half the pack on."""
NOTES_SECONDS: Final = 2
"""A thorough examination waits this long, for every node to have saved its notes."""
MOST_MOVES_AT_ONCE: Final = 500
"""The times of so many take about a millisecond to examine."""


class Judge:
    def __init__(self, transactions: Transactions, notes: Notes, clock: Clock, ms_per_decision: int) -> None:
        self._transactions, self._notes, self.ms_per_decision = transactions, notes, ms_per_decision
        self.timing_findings = timing_findings
        self._under_way: dict[str, asyncio.Event] = {}
        self.examiners = Examiners(clock)
        self.look_ahead = LookAhead(transactions, self.examiners, ms_per_decision)

    async def judge(
        self, tx: Transaction, contest: Contest, own: Participant, log: list[LoggedMove]
    ) -> str | Examination | None:
        """A declared bot may play as it likes. A person's run that cannot be held is left to the backlog."""
        if not log or own.bot:
            return None
        run = own.run
        may_hold = self.ms_per_decision and run.ending(log).score.foundation >= LEAST_HOME
        # Of a room's race on a numbered deal only the times can say anything, and that takes no search.
        at_once = contest.kind == RACE.name and contest.deal and len(log) <= MOST_MOVES_AT_ONCE
        if not (may_hold or at_once):
            await repo.add_unexamined(tx.db, run, tx.later(NOTES_SECONDS))
            return None
        bursts = self._notes.unsaved_bursts(run.id)
        case = await case_of(tx.db, contest, run, log, self.ms_per_decision, [burst for _, burst in bursts])
        if at_once:
            findings = list(self.timing_findings(case))
            await save_findings(tx.db, run, findings, tx.wall)
            return reason_to_hold(findings) if may_hold else None
        # Stored with the stop, so that any node would reach the same verdict.
        await repo.add_bursts(tx.db, bursts)
        return partial(self._examine, run, case)

    async def _examine(self, run: Run, case: Case, apply: ApplyVerdict) -> None:
        """A run that cannot be examined in time counts for now. One that this node is judging is only waited for."""
        if run.id in self._under_way:
            await self._under_way[run.id].wait()
            return
        self._under_way[run.id] = asyncio.Event()
        try:
            groundwork = self.look_ahead.groundwork(run.id) or Groundwork((), case.certified_line)
            findings = await self.examiners.examine(case._replace(**groundwork._asdict()))
            await self._transactions.write(
                _conclude, run, [Finding("unexamined.failed", {})] if findings is None else findings, apply
            )
        finally:
            self._under_way.pop(run.id).set()

    async def get_ready_for(self, runs: list[LiveRun]) -> None:
        """Given all of this node's runs that may have to be judged."""
        if self.ms_per_decision:
            if runs:
                await self.examiners.start()
            await self.look_ahead.catch_up(runs)


async def _conclude(tx: Transaction, run: Run, findings: list[Finding], apply: ApplyVerdict) -> None:
    # No evidence is kept of an account that has been deleted meanwhile.
    if await apply(tx, reason_to_hold(findings)) and await repo.add_unexamined(tx.db, run, tx.later(NOTES_SECONDS)):
        await save_findings(tx.db, run, findings, tx.wall)
