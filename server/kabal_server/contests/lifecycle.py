"""How runs end and contests close. Each happens once, in the transaction that records its effects."""

import json
from itertools import groupby

from kabal_protocol.messages import Finished, Limit
from kabal_protocol.parts import Outcome
from kabal_server.core.events import ContestClosed, LimitCut, RunEnded, WatchedChanged
from kabal_server.core.transaction import Act
from kabal_server.fairplay.pace import too_fast
from kabal_server.rankings.entries import enter_ratings, enter_run
from kabal_server.rankings.ratings import rate_duel

from .contest import Contest, Ending, LoggedMove, Run
from .repo import contest_by_id, log_of, run_by_id
from .results import store_ranks
from .views import finish_of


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
    await _record(act, contest, run, log, ending)
    if contest.kind == "daily" or (contest.sets_records and ending.outcome == "won"):
        await enter_run(db, run.id)

    finished = await finish_of(db, run.id)
    act.events.append(RunEnded(run.player_id, run.id))
    if contest.kind == "daily":
        act.tell([run.player_id], finished)
        return finished
    entrants = await db.all("SELECT player_id, outcome FROM runs WHERE contest_id = :id", id=contest.id)
    act.tell([entrant["player_id"] for entrant in entrants], finished)
    if all(entrant["outcome"] for entrant in entrants) and contest.may_close(act.wall):
        await _close(act, contest)
    elif contest.kind == "race" and ending.outcome == "won":
        await _cut_limits(act, contest, run.starts_at, ending.ms + contest.grace_ms)
    if contest.code:
        act.events.append(WatchedChanged(contest.code))
    return finished


async def close_if_ripe(act: Act, contest_id: str) -> None:
    """For a daily or a challenge, which closes by the calendar."""
    await act.db.lock(contest_id)
    contest = await contest_by_id(act.db, contest_id)
    live = await act.db.one("SELECT 1 FROM runs WHERE contest_id = :id AND outcome IS NULL LIMIT 1", id=contest_id)
    if contest.may_close(act.wall) and not live:
        await _close(act, contest)
        if contest.code:
            act.events.append(WatchedChanged(contest.code))


async def _record(act: Act, contest: Contest, run: Run, log: list[LoggedMove], ending: Ending) -> None:
    held = None
    if ending.outcome == "won" and contest.reaches_boards:
        held = too_fast(log, act.settings.hold_ms_per_decision)
    if held and await act.db.value("SELECT bot FROM players WHERE id = :id", id=run.player_id):
        held = None
    await act.db.run(
        """UPDATE runs SET outcome = :outcome, ms = :ms, moves = :moves, foundation = :foundation,
        foundation_ms = :foundation_ms, score = :score, status = :status, reason = :reason WHERE id = :id""",
        id=run.id,
        outcome=ending.outcome,
        ms=ending.ms,
        score=ending.score.order,
        status="held" if held else "ok",
        reason=held,
        **ending.score._asdict(),
    )
    track = None
    if contest.kind == "challenge":
        track = json.dumps([(next(moves).ms, home) for home, moves in groupby(log, lambda move: move.home)])
    await act.db.insert("logs", run_id=run.id, moves=json.dumps(log, separators=(",", ":")), track=track)
    await act.db.run("DELETE FROM journal WHERE run_id = :id", id=run.id)


async def _close(act: Act, contest: Contest) -> None:
    db = act.db
    await db.run(
        "UPDATE contests SET closed_wall = :wall, closed_at = :now WHERE id = :id",
        id=contest.id,
        wall=act.wall,
        now=act.now,
    )
    if contest.kind == "daily":
        # Its standings are its board. Those who are not connected get the result when they return.
        present = await db.column(
            """SELECT id FROM players WHERE node IS NOT NULL
            AND EXISTS (SELECT 1 FROM runs WHERE contest_id = :id AND player_id = players.id)""",
            id=contest.id,
        )
        act.events.append(ContestClosed(present, contest.id))
        return
    runs = await store_ranks(db, contest.id)
    if contest.rated:
        await enter_ratings(db, contest.game, await rate_duel(db, contest.id, contest.game, runs))
    act.events.append(ContestClosed([run["player_id"] for run in runs], contest.id))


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
