"""The SQL of practice runs that ended without a move."""

from collections.abc import Sequence
from typing import NamedTuple

from kabal_server.core.database import Db


class Untouched(NamedTuple):
    run_id: str
    contest_id: str


async def replace_untouched(db: Db, player_id: str, run: Untouched, due_at: int | None) -> None:
    """Delete the player's earlier one, and list this one in its place."""
    taken = "DELETE FROM untouched WHERE player_id = :player RETURNING run_id, contest_id"
    await _delete(db, await db.rows(Untouched, taken, player=player_id))
    await db.insert("untouched", player_id=player_id, **run._asdict(), due_at=due_at)


async def delete_due(db: Db, now: int, most: int) -> None:
    taken = """DELETE FROM untouched WHERE run_id IN (SELECT run_id FROM untouched WHERE due_at <= :now LIMIT :most)
        RETURNING run_id, contest_id"""
    await _delete(db, await db.rows(Untouched, taken, now=now, most=most))


async def _delete(db: Db, runs: Sequence[Untouched]) -> None:
    if ids := [run.run_id for run in runs]:
        await db.run("DELETE FROM logs WHERE run_id IN :ids", ids=ids)
        await db.run("DELETE FROM runs WHERE id IN :ids", ids=ids)
        await db.run("DELETE FROM contests WHERE id IN :ids", ids=[run.contest_id for run in runs])
