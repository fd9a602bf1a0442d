"""How runs end and contests close. Each happens once, in the transaction that records its effects."""

import json

from kabal_protocol.messages import Finished, Limit
from kabal_protocol.parts import Outcome

from .. import boards
from ..act import Act
from ..events import ContestClosed, LimitCut, RunEnded
from .contest import Contest, Ending, LoggedMove, Run
from .showing import finish_of
from .stored import contest_by_id, log_of, run_by_id


async def end_run(act: Act, run_id: str, asked: Outcome, *, only_if_due: bool = False) -> Finished | None:
    """None if the run had already ended, or was not due."""
    db = act.db
    (owners,) = await db.all("SELECT player_id, contest_id FROM runs WHERE id = :id", id=run_id)
    await db.lock(owners["player_id"], owners["contest_id"])
    run = await run_by_id(db, run_id)
    if run is None or run.outcome or (only_if_due and act.now < run.due_at):
        return None
    # Shut the journal to this run before reading it, or a move could be answered and then left out.
    await db.run("UPDATE runs SET epoch = 0 WHERE id = :id", id=run.id)
    log = await log_of(db, run)
    contest, ending = await contest_by_id(db, run.contest_id), run.ending(log, act.now, asked)
    await _record(act, run, log, ending)

    finished = await finish_of(db, run.id)
    entrants = await db.all("SELECT player_id, outcome FROM runs WHERE contest_id = :id", id=contest.id)
    everyone = [entrant["player_id"] for entrant in entrants]
    act.events.append(RunEnded(run.player_id, run.id))
    act.tell(everyone, finished)
    if ending.outcome == "won" and contest.sets_records and not (run.interrupted or finished.bot):
        await boards.offer(db, boards.fastest(contest.game), run.player_id, ending.score.order, run.id)
    if all(entrant["outcome"] for entrant in entrants):
        await db.run("UPDATE contests SET closed_wall = :wall WHERE id = :id", id=contest.id, wall=act.wall)
        act.events.append(ContestClosed(everyone, contest.id))
    elif ending.outcome == "won":
        await _cut_limits(act, contest, run.starts_at, ending.ms + contest.grace_ms)
    return finished


async def _record(act: Act, run: Run, log: list[LoggedMove], ending: Ending) -> None:
    await act.db.run(
        """UPDATE runs SET outcome = :outcome, ms = :ms, moves = :moves, foundation = :foundation,
        foundation_ms = :foundation_ms, score = :score WHERE id = :id""",
        id=run.id,
        outcome=ending.outcome,
        ms=ending.ms,
        score=ending.score.order,
        **ending.score._asdict(),
    )
    await act.db.insert("logs", run_id=run.id, moves=json.dumps(log, separators=(",", ":")))
    await act.db.run("DELETE FROM journal WHERE run_id = :id", id=run.id)


async def _cut_limits(act: Act, contest: Contest, starts_at: int, limit_ms: int) -> None:
    players = await act.db.column(
        """UPDATE runs SET limit_at = :at, due_at = CASE WHEN due_at < :at THEN due_at ELSE :at END
        WHERE contest_id = :id AND outcome IS NULL AND limit_at > :at RETURNING player_id""",
        id=contest.id,
        at=starts_at + limit_ms,
    )
    if players:
        act.events.append(LimitCut(players, contest.id, starts_at + limit_ms))
        act.tell(players, Limit(contest=contest.id, limit_ms=limit_ms))
