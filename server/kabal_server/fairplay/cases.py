"""From a stored run to what the detector is given, and from its findings to the evidence that is kept."""

from collections.abc import Iterable
from typing import Final

from kabal_engine.wording import Sentence
from kabal_protocol.fairplay.evidence import Sign
from kabal_server.contests.contest import Contest, LoggedMove, Run
from kabal_server.core.database import Db

from . import repo
from .detector.case import Burst, Case, Finding

USUAL_MS_PER_DECISION: Final = 300
"""By which the evidence is worked out while holds are off."""
STRONG_SUSPICION: Final = 80
_ORDER: Final = ("strong", "weak", "none")


async def case_of(
    db: Db, contest: Contest, run: Run, log: list[LoggedMove], ms_per_decision: int, unsaved: Iterable[Burst] = ()
) -> Case:
    bursts = {burst.seq: burst for burst in (*unsaved, *await repo.bursts_of(db, run.id))}
    return Case(
        game=contest.game,
        deal=contest.seed or contest.deal or 0,
        moves=[move.move for move in log],
        times=[move.ms for move in log],
        ms_per_decision=ms_per_decision or USUAL_MS_PER_DECISION,
        certified_line=contest.line,
        bursts=tuple(sorted(bursts.values())[: repo.MOST_BURSTS]),
        interrupted=bool(run.interrupted),
    )


async def earlier_attempt_findings(db: Db, run: Run) -> list[Finding]:
    """A household or a school shares one address, so that weighs less than a device."""
    return [
        Finding(f"earlier_attempt.{source}", {"attempts": attempts}, "weak", 30 if source == "device" else 12)
        for source, attempts in (await repo.earlier_attempts(db, run.id, run.starts_at)).items()
    ]


def signs_of(findings: list[Finding]) -> list[Sign]:
    return [
        Sign(
            kind=found.key.partition(".")[0],
            strength=found.strength,
            sentence=Sentence.of(found.key, **found.params),
            key=found.key,
            params=dict(found.params),
            moves=found.moves,
        )
        for found in sorted(findings, key=lambda found: (_ORDER.index(found.strength), -found.weight))
    ]


def suspicion_of(findings: list[Finding]) -> int:
    weak = sum(found.weight for found in findings if found.strength == "weak")
    if strong := sum(found.strength == "strong" for found in findings):
        return min(100, STRONG_SUSPICION + 8 * (strong - 1) + weak // 5)
    return min(STRONG_SUSPICION - 1, weak)


async def save_findings(db: Db, run: Run, findings: list[Finding], wall: int) -> None:
    await repo.save_evidence(db, run.id, run.player_id, suspicion_of(findings), signs_of(findings), wall)
