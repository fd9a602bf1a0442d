"""Holds this node's sessions against the store, so that an event lost between nodes only delays its news."""

from kabal_protocol.messages import Limit
from kabal_server.contests.repo import closed_among
from kabal_server.core.database import Db
from kabal_server.core.transaction import Transactions
from kabal_server.live.presence import why_not_in_control
from kabal_server.live.repo import Whereabouts, whereabouts_of
from kabal_server.live.spectators import Spectators

from .sessions import Sessions


async def reconcile(sessions: Sessions, spectators: Spectators, transactions: Transactions) -> None:
    # What each session held before the read: anything newer than the snapshot must not be judged by it.
    before = {player: (session, session.runs.live) for player, session in sessions.items()}
    if not before:
        return
    awaited = list({contest for session, _ in before.values() for contest in session.runs.awaited})
    players, closed = await transactions.read(_facts, list(before), awaited)
    for stored in players:
        session, run = before[stored.player_id]
        if stored.epoch > session.caller.epoch:
            session.dismiss(why_not_in_control(stored))
            continue
        if run and run.id != stored.run_id:
            session.runs.missed_end(run)
        elif run and stored.limit_at < run.limit_at:
            session.runs.cut_limit(run.contest_id, stored.limit_at - run.starts_at)
            session.send(Limit(contest=run.contest_id, limit_ms=run.limit_at - run.starts_at))
        if stored.run_id and not session.runs.holds(stored.run_id):
            session.runs.started(stored.run_id)
        for contest_id in closed.intersection(session.runs.awaited):
            session.runs.closed(contest_id, only_if_awaited=True)
    spectators.recheck()


async def _facts(db: Db, players: list[str], contests: list[str]) -> tuple[list[Whereabouts], set[str]]:
    return await whereabouts_of(db, players), await closed_among(db, contests)
