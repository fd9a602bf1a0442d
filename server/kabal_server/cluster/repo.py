"""The SQL of the nodes' heartbeats."""

from typing import Final, NamedTuple

from kabal_server.core.database import Db

_SILENT: Final = "FROM nodes WHERE id <> :own AND (stopped OR beat_at <= :since)"


class LostNode(NamedTuple):
    id: str
    beat_at: int


async def add_node(db: Db, node_id: str, now: int) -> None:
    await db.insert("nodes", id=node_id, beat_at=now)


async def beat(db: Db, node_id: str, now: int) -> int | None:
    """Returns the number of the latest ruling, or None if the others have removed the node."""
    latest: int | None = await db.value(
        """UPDATE nodes SET beat_at = :now WHERE id = :id
        RETURNING (SELECT coalesce(max(number), 0) FROM moderation_log)""",
        id=node_id,
        now=now,
    )
    return latest


async def mark_stopped(db: Db, node_id: str, now: int) -> None:
    await db.run("UPDATE nodes SET beat_at = :now, stopped = TRUE WHERE id = :id", id=node_id, now=now)


async def remove_silent(db: Db, own_id: str, since: int) -> list[LostNode]:
    if not await db.exists(f"SELECT 1 {_SILENT}", own=own_id, since=since):
        return []
    await db.lock("burial")
    return await db.rows(LostNode, f"DELETE {_SILENT} RETURNING id, beat_at", own=own_id, since=since)


async def any_running(db: Db) -> bool:
    return await db.exists("SELECT 1 FROM nodes WHERE NOT stopped")


async def latest_play_time(db: Db) -> int:
    last_beat = await db.value("SELECT max(beat_at) FROM nodes")
    last_move = await db.value("SELECT max(starts_at + journal.ms) FROM journal JOIN runs ON runs.id = run_id")
    return int(max(last_beat or 0, last_move or 0))
