"""Examines every run thoroughly after it has ended. That completes its evidence, and any verdict that is missing."""

from contextlib import suppress
from typing import Final

from kabal_server.contests import repo as contests_repo
from kabal_server.contests.contest import Run
from kabal_server.core.database import Db, StoreUnavailable
from kabal_server.core.transaction import Transaction, Transactions

from . import repo
from .cases import case_of, earlier_attempt_findings, save_findings
from .detector.case import Case, Finding
from .examiners import Examiners, reason_to_hold

BATCH: Final = 20
CLAIM_SECONDS: Final = 300
"""After this, a run is examined again if the node that took it has not finished."""


class Backlog:
    def __init__(self, transactions: Transactions, examiners: Examiners, ms_per_decision: int) -> None:
        self._transactions, self._examiners, self._ms_per_decision = transactions, examiners, ms_per_decision

    async def run(self) -> None:
        with suppress(StoreUnavailable):
            while due := await self._transactions.read_now(lambda at: repo.due_for_examination(at.db, at.now, BATCH)):
                await self._examine(await self._transactions.write(_claim, due))

    async def _examine(self, run_ids: list[str]) -> None:
        examined = []
        for run_id in run_ids:
            run, case = await self._transactions.read(stored_case, run_id, self._ms_per_decision)
            if findings := await self._examiners.examine_thoroughly(case):
                examined.append((run, findings))
        await self._transactions.write(self._save, examined)

    async def _save(self, tx: Transaction, examined: list[tuple[Run, list[Finding]]]) -> None:
        await tx.db.lock(*(run.player_id for run, _ in examined))
        for run, findings in examined:
            if await repo.take_unexamined(tx.db, run.id):
                if (reason := reason_to_hold(findings)) and await _judge_failed(tx.db, run):
                    await self._examiners.found_late.run(tx, run.id, reason)
                await save_findings(tx.db, run, findings + await earlier_attempt_findings(tx.db, run), tx.wall)


async def stored_case(db: Db, run_id: str, ms_per_decision: int) -> tuple[Run, Case]:
    run = await contests_repo.run_by_id(db, run_id)
    assert run
    contest, moves = await contests_repo.contest_by_id(db, run.contest_id), await contests_repo.log_of(db, run)
    return run, await case_of(db, contest, run, moves, ms_per_decision)


async def _claim(tx: Transaction, run_ids: list[str]) -> list[str]:
    return await repo.claim_unexamined(tx.db, run_ids, tx.now, tx.later(CLAIM_SECONDS))


async def _judge_failed(db: Db, run: Run) -> bool:
    evidence = (await repo.evidence_of(db, [run.id])).get(run.id)
    return evidence is not None and any(sign.kind == "unexamined" for sign in evidence.signs)
