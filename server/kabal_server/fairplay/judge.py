"""Decides whether a run is held, before it ends and so before it can count anywhere."""

import os
from functools import partial
from typing import Final, NamedTuple

from kabal_engine import Score
from kabal_protocol.fairplay.sentences import sentence
from kabal_server.accounts.repo import is_bot
from kabal_server.contests.contest import Contest, Ending, LoggedMove, Run
from kabal_server.contests.lifecycle import Verdict
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.live.live_run import LiveRun

from . import repo
from .cases import case_of, save_findings
from .detector.case import Case, Finding, Groundwork
from .examiners import Examiners
from .look_ahead import LookAhead
from .notes import Notes

LEAST_HOME: Final = 26
"""A run that stops short of the win still outranks those who are stuck, so it is judged from half the pack on."""
MOST_WORKERS: Final = 4
RUNS_A_WORKER: Final = 16
ANSWER_SECONDS: Final = 20
NOTES_SECONDS: Final = 2
"""A thorough examination waits this long, for every node to have saved its notes."""


class _Examined(NamedTuple):
    asked_at: int
    findings: list[Finding] | None


def may_be_held(score: Score) -> bool:
    return score.foundation >= LEAST_HOME


class Judge:
    def __init__(self, transactions: Transactions, notes: Notes, ms_per_decision: int) -> None:
        self._notes, self.ms_per_decision = notes, ms_per_decision
        self.examiners = Examiners(min(os.cpu_count() or 1, MOST_WORKERS), ANSWER_SECONDS, thorough=False)
        self.look_ahead = LookAhead(transactions, self.examiners, ms_per_decision)

    async def verdict_on(
        self, tx: Transaction, contest: Contest, run: Run, log: list[LoggedMove], ending: Ending
    ) -> Verdict | None:
        """A declared bot may play as it likes. A run that cannot be examined counts, and is left to the backlog."""
        if not log or await is_bot(tx.db, run.player_id):
            return Verdict(tx.now)
        verdict = Verdict(tx.now)
        if self.ms_per_decision and may_be_held(ending.score):
            # A run that somebody else is ending can go on meanwhile, and be won.
            key = f"examination of {run.id}, {'won' if ending.score.won else 'not won'}"
            examined: _Examined | None = tx.prepared.get(key)
            if examined is None:
                case = await case_of(tx.db, contest, run, log, self.ms_per_decision, self._notes.unsaved_bursts(run.id))
                tx.want(key, partial(self._examine, run.id, case, tx.now))
                return None
            findings = [Finding("unexamined.failed", {})] if examined.findings is None else examined.findings
            await save_findings(tx.db, run, findings, tx.wall)
            verdict = Verdict(examined.asked_at, _reason(findings))
        await repo.add_unexamined(tx.db, run.id, tx.later(NOTES_SECONDS))
        return verdict

    async def get_ready_for(self, runs: list[LiveRun]) -> None:
        """Given all of this node's runs that may have to be judged."""
        if self.ms_per_decision:
            if runs:
                await self.examiners.start(1 + len(runs) // RUNS_A_WORKER)
            await self.look_ahead.catch_up(runs)

    async def _examine(self, run_id: str, case: Case, asked_at: int) -> _Examined:
        groundwork = self.look_ahead.groundwork(run_id) or Groundwork((), case.certified_line)
        return _Examined(asked_at, await self.examiners.examine(case._replace(**groundwork._asdict())))


def _reason(findings: list[Finding]) -> str | None:
    """In words that a child can read. The figures are in the evidence."""
    strong = {found.key.partition(".")[0] for found in findings if found.strength == "strong"}
    why = "held.like_a_computer" if strong & {"solver", "bot"} else "held.too_fast"
    return f"{sentence(why, {})} {sentence('held.waits', {})}" if strong else None
