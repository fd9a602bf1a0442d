"""The SQL of practice runs that ended without a move."""

from kabal_server.core.database import Db


async def replace_untouched(db: Db, player_id: str, run_id: str, contest_id: str, due_at: int | None) -> None:
    """Delete the player's earlier one, and list this one in its place."""
    await _delete(db, "player_id = :player", player=player_id)
    await db.insert("untouched", player_id=player_id, run_id=run_id, contest_id=contest_id, due_at=due_at)


async def delete_due(db: Db, now: int, most: int) -> None:
    await _delete(db, "run_id IN (SELECT run_id FROM untouched WHERE due_at <= :now LIMIT :most)", now=now, most=most)


async def _delete(db: Db, condition: str, **values: object) -> None:
    if taken := await db.tuples(f"DELETE FROM untouched WHERE {condition} RETURNING run_id, contest_id", **values):
        runs, contests = map(list, zip(*taken, strict=True))
        await db.run("DELETE FROM logs WHERE run_id IN :ids", ids=runs)
        await db.run("DELETE FROM runs WHERE id IN :ids", ids=runs)
        await db.run("DELETE FROM contests WHERE id IN :ids", ids=contests)
