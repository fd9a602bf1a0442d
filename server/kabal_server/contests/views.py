"""Contests and runs as players are shown them."""

import json
from typing import Final, NamedTuple

from kabal_engine import Refusal
from kabal_engine.card import NAMES
from kabal_engine.refusal import quoted
from kabal_protocol.messages import Finished, RunState
from kabal_protocol.parts import Entrant, Ghost, PlayedMove, Player, TableView
from kabal_protocol.replay import Replay
from kabal_server.live.live_run import LiveRun
from kabal_server.store import Db

from .contest import Contest, Run
from .repo import contest_by_id, log_of, run_by_id

FINISH_COLUMNS: Final = """runs.contest_id AS contest, runs.id AS run, runs.player_id AS player, name, bot, outcome,
    ms, moves, foundation, foundation_ms, status, reason, rank, rating_before, rating_after, provisional"""
FINISHES: Final = f"SELECT {FINISH_COLUMNS} FROM runs JOIN players ON players.id = runs.player_id"


class Company(NamedTuple):
    """Whom a run is shown with."""

    entrants: list[Entrant]
    ghosts: list[Ghost]


def run_state(contest: Contest, run: Run, live: LiveRun, company: Company) -> RunState:
    """Holds cards, so it must not be sent before the run starts. A live run's clock is read on sending."""
    return RunState(
        run=run.id,
        contest=contest.id,
        game=contest.game,
        kind=contest.kind,
        deal=contest.deal,
        commitment=contest.commitment,
        winnable=contest.line is not None,
        settings=contest.settings,
        seq=len(live.moves),
        table=TableView.of(live.position.table),
        opening=TableView.of(live.position.opening),
        moves=[
            PlayedMove(move=str(move), shown=[NAMES[card] for card in shown])
            for move, shown in zip(live.moves, live.shown, strict=True)
        ],
        elapsed_ms=run.ms or 0,
        limit_ms=run.limit_at - run.starts_at,
        outcome=run.outcome,
        players=company.entrants,
        ghosts=company.ghosts,
        rated=contest.rated,
        date=contest.day,
        code=contest.code if contest.kind == "challenge" else None,
    )


async def company_of(db: Db, contest: Contest, run: Run) -> Company:
    if contest.kind == "race":
        return Company(await entrants_of(db, contest.id), [])
    ghosts = await _ghosts_for(db, run) if contest.kind == "challenge" else []
    return Company(await entrants_of(db, contest.id, only=run.player_id), ghosts)


async def _ghosts_for(db: Db, run: Run) -> list[Ghost]:
    rows = await db.all(
        """SELECT players.id, name, bot, outcome, ms, track FROM runs
        JOIN players ON players.id = player_id JOIN logs ON run_id = runs.id
        WHERE contest_id = :contest AND runs.id <> :run AND starts_at + ms <= :start ORDER BY score""",
        contest=run.contest_id,
        run=run.id,
        start=run.starts_at,
    )
    return [Ghost(**{**row, "track": json.loads(row["track"])}) for row in rows]


async def entrants_of(db: Db, contest_id: str, only: str | None = None) -> list[Entrant]:
    rows = await db.all(
        f"""SELECT players.id, name, bot, outcome,
               coalesce(runs.foundation, latest.home, 0) AS foundation, coalesce(moves, latest.seq, 0) AS moves
        FROM runs JOIN players ON players.id = player_id
        LEFT JOIN journal latest ON latest.run_id = runs.id
            AND latest.seq = (SELECT max(seq) FROM journal WHERE run_id = runs.id)
        WHERE contest_id = :id {"AND player_id = :only" if only else ""} ORDER BY players.id""",
        id=contest_id,
        only=only,
    )
    return [Entrant(**row) for row in rows]


async def finish_of(db: Db, run_id: str) -> Finished:
    (row,) = await db.all(f"{FINISHES} WHERE runs.id = :id", id=run_id)
    return Finished(**row)


async def replay_of(db: Db, run_id: str) -> Replay:
    run = await run_by_id(db, run_id)
    if run is None:
        raise Refusal("unknown_run", f"No run has the id {quoted(run_id)}.")
    contest = await contest_by_id(db, run.contest_id)
    if not contest.closed:
        raise Refusal("still_open", f"That {contest.kind} has not closed, so its replays are still secret.")
    finish = await finish_of(db, run.id)
    return Replay(
        run=run.id,
        contest=contest.id,
        kind=contest.kind,
        game=contest.game,
        deal=contest.deal,
        seed=contest.seed,
        commitment=contest.commitment,
        settings=contest.settings,
        player=Player(id=finish.player, name=finish.name, bot=finish.bot),
        started=run.created_wall,
        outcome=finish.outcome,
        ms=finish.ms,
        foundation=finish.foundation,
        foundation_ms=finish.foundation_ms,
        moves=[(move.move, move.ms) for move in await log_of(db, run)],
    )
