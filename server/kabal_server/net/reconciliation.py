"""Holds this node's connections against the store, so that an event lost between nodes only delays its news."""

from collections.abc import Sequence

from kabal_protocol.messages import Limit
from kabal_server.live import presence
from kabal_server.store import Db, Row

from .sessions import Node


async def catch_up(node: Node) -> None:
    # What each connection held before the read: anything newer than the snapshot must not be judged by it.
    before = {player: (session, session.desk.live) for player, session in node.sessions.items()}
    awaited = list({contest for session, _ in before.values() for contest in session.desk.awaited})
    if not before:
        return
    rows, closed = await node.read(_facts, list(before), awaited)
    for row in rows:
        session, run = before[row["id"]]
        if row["epoch"] > session.epoch:
            session.dismiss(*presence.why_not_in_control(row))
            continue
        if run and run.id != row["run_id"]:
            session.desk.missed_end(run)
        elif run and row["limit_at"] < run.limit_at:
            session.desk.cut_limit(run.contest_id, row["limit_at"])
            session.send(Limit(contest=run.contest_id, limit_ms=run.limit_at - run.starts_at))
        if row["run_id"] and not session.desk.holds(row["run_id"]):
            session.desk.started(row["run_id"])
        for contest_id in closed.intersection(session.desk.awaited):
            session.desk.closed(contest_id, only_if_awaited=True)
    node.gallery.recheck()


async def _facts(db: Db, players: list[str], contests: list[str]) -> tuple[Sequence[Row], set[str]]:
    rows = await db.all(
        """SELECT players.id, players.epoch, node, banned, runs.id AS run_id, limit_at FROM players
        LEFT JOIN runs ON player_id = players.id AND outcome IS NULL WHERE players.id IN :players""",
        players=players,
    )
    return rows, set(
        await db.column("SELECT id FROM contests WHERE id IN :ids AND closed_wall IS NOT NULL", ids=contests)
    )
