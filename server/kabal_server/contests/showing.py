"""Contests and runs as players are shown them."""

from typing import Final

from kabal_engine import Refusal, ranked
from kabal_engine.card import NAMES
from kabal_engine.refusal import quoted
from kabal_protocol.messages import Finished, Result, RunState
from kabal_protocol.parts import Entrant, Finish, PlayedMove, Player, Standing, TableView
from kabal_protocol.replay import Replay

from ..store import Db
from .contest import Contest, Run
from .live_run import LiveRun
from .stored import contest_by_id, log_of, run_by_id

_FINISHES: Final = """
    SELECT contest_id AS contest, runs.id AS run, player_id AS player, name, bot, outcome, ms, moves,
           foundation, foundation_ms
    FROM runs JOIN players ON players.id = player_id"""


def run_state(contest: Contest, run: Run, live: LiveRun, entrants: list[Entrant]) -> RunState:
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
        players=entrants,
    )


async def entrants_of(db: Db, contest: Contest) -> list[Entrant]:
    rows = await db.all(
        """SELECT players.id, name, bot, outcome,
               coalesce(runs.foundation, latest.home, 0) AS foundation, coalesce(moves, latest.seq, 0) AS moves
        FROM runs JOIN players ON players.id = player_id
        LEFT JOIN journal latest ON latest.run_id = runs.id
            AND latest.seq = (SELECT max(seq) FROM journal WHERE run_id = runs.id)
        WHERE contest_id = :id ORDER BY players.id""",
        id=contest.id,
    )
    return [Entrant(**row) for row in rows]


async def finish_of(db: Db, run_id: str) -> Finished:
    (row,) = await db.all(f"{_FINISHES} WHERE runs.id = :id", id=run_id)
    return Finished(**row)


async def result_of(db: Db, contest_id: str) -> Result | None:
    """None until the contest has closed: this is the only message that carries a seed."""
    contest = await contest_by_id(db, contest_id)
    if not contest.closed:
        return None
    rows = await db.all(f"{_FINISHES} WHERE contest_id = :id ORDER BY player_id", id=contest.id)
    finishes = ranked((Finish(**row) for row in rows), lambda finish: finish.score)
    return Result(
        contest=contest.id,
        game=contest.game,
        kind=contest.kind,
        deal=contest.deal,
        seed=contest.seed,
        standings=[Standing(rank=rank, **dict(finish)) for rank, finish in finishes],
    )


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
