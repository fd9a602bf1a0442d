"""Reads contests, runs and their moves from the store."""

import json

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_server.store import Db

from .contest import Contest, LoggedMove, Run


async def contest_by_id(db: Db, contest_id: str) -> Contest:
    (row,) = await db.all("SELECT * FROM contests WHERE id = :id", id=contest_id)
    return Contest(**row)


async def run_by_id(db: Db, run_id: str) -> Run | None:
    row = await db.one("SELECT * FROM runs WHERE id = :id", id=run_id)
    return Run(**row) if row else None


async def own_run(db: Db, player_id: str, run_id: str) -> Run:
    run = await run_by_id(db, run_id)
    if run is None or run.player_id != player_id:
        raise Refusal("unknown_run", f"You have no run with the id {quoted(run_id)}.")
    return run


async def live_run_of(db: Db, player_id: str) -> Run | None:
    row = await db.one("SELECT * FROM runs WHERE player_id = :player AND outcome IS NULL", player=player_id)
    return Run(**row) if row else None


async def log_of(db: Db, run: Run) -> list[LoggedMove]:
    if run.outcome:
        packed = await db.value("SELECT moves FROM logs WHERE run_id = :id", id=run.id)
        return [LoggedMove(*move) for move in json.loads(packed)]
    rows = await db.all("SELECT move, ms, home FROM journal WHERE run_id = :id ORDER BY seq", id=run.id)
    return [LoggedMove(row["move"], row["ms"], row["home"]) for row in rows]
