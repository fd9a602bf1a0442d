"""Decides whether a run is held, after it has been stopped and before it can count anywhere."""

import asyncio
from typing import Final

from kabal_engine.wording import Sentence
from kabal_server.accounts.repo import is_bot
from kabal_server.contests.contest import Contest, LoggedMove, Run
from kabal_server.contests.lifecycle import ApplyVerdict
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.live.live_run import LiveRun

from . import repo
from .cases import case_of, save_findings
from .detector.case import Finding, Groundwork
from .examiners import Examiners
from .look_ahead import LookAhead
from .notes import Notes

LEAST_HOME: Final = 26
"""A run that stops short of the win still outranks those who are stuck, so it is judged from half the pack on."""
NOTES_SECONDS: Final = 2
"""A thorough examination waits this long, for every node to have saved its notes."""


class Judge:
    def __init__(self, transactions: Transactions, notes: Notes, ms_per_decision: int) -> None:
        self._transactions, self._notes, self.ms_per_decision = transactions, notes, ms_per_decision
        self._under_way: dict[str, asyncio.Event] = {}
        self.examiners = Examiners()
        self.look_ahead = LookAhead(transactions, self.examiners, ms_per_decision)

    async def must_judge(self, tx: Transaction, run: Run, log: list[LoggedMove]) -> bool:
        """A declared bot may play as it likes. A person's run that cannot be held is left to the backlog."""
        if not log or await is_bot(tx.db, run.player_id):
            return False
        if not self.ms_per_decision or run.ending(log).score.foundation < LEAST_HOME:
            await repo.add_unexamined(tx.db, run, tx.later(NOTES_SECONDS))
            return False
        # Stored with the stop, so that any node would reach the same verdict.
        if bursts := self._notes.unsaved_bursts(run.id):
            await repo.add_bursts(tx.db, bursts)
        return True

    async def judge(self, contest: Contest, run: Run, log: list[LoggedMove], apply: ApplyVerdict) -> None:
        """A run that cannot be examined counts. One that this node is judging already is only waited for."""
        if run.id in self._under_way:
            await self._under_way[run.id].wait()
            return
        self._under_way[run.id] = asyncio.Event()
        try:
            case = await self._transactions.read(case_of, contest, run, log, self.ms_per_decision)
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
    if await apply(tx, _reason(findings)) and await repo.add_unexamined(tx.db, run, tx.later(NOTES_SECONDS)):
        await save_findings(tx.db, run, findings, tx.wall)


def _reason(findings: list[Finding]) -> str | None:
    """In words that a child can read. The figures are in the evidence."""
    strong = {found.key.partition(".")[0] for found in findings if found.strength == "strong"}
    why = Sentence.of("held.like_a_computer" if strong & {"solver", "bot"} else "held.too_fast")
    return str(why) if strong else None
