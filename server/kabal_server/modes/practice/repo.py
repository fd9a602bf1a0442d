"""The SQL of practice runs that ended without a move."""

from kabal_server.core.database import Db


async def add_untouched(db: Db, run_id: str, contest_id: str, now: int) -> None:
    await db.insert("untouched", run_id=run_id, contest_id=contest_id, ended_at=now)


async def delete_untouched(db: Db, ended_before: int, most: int) -> bool:
    """False if there were none."""
    rows = await db.all(
        """DELETE FROM untouched WHERE run_id IN (SELECT run_id FROM untouched WHERE ended_at < :since LIMIT :most)
        RETURNING run_id, contest_id""",
        since=ended_before,
        most=most,
    )
    if runs := [row["run_id"] for row in rows]:
        await db.run("DELETE FROM logs WHERE run_id IN :runs", runs=runs)
        await db.run("DELETE FROM runs WHERE id IN :runs", runs=runs)
        await db.run("DELETE FROM contests WHERE id IN :contests", contests=[row["contest_id"] for row in rows])
    return bool(runs)
