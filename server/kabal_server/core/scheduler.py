"""Everything that happens because time has passed. Deadlines live in the store, so a restart forgets none."""

import asyncio
from collections.abc import Awaitable, Iterable
from functools import partial
from typing import Any, Final

from kabal_server.cluster.heartbeat import Heartbeat
from kabal_server.cluster.hub import Ticket
from kabal_server.contests.lifecycle import close_if_ripe, end_run
from kabal_server.deals.dealer import NoDeal
from kabal_server.live import presence
from kabal_server.modes.house_bots.seating import House, absent_bots
from kabal_server.modes.matchmaking import pairing as matchmaking
from kabal_server.modes.rooms import seating as rooms
from kabal_server.net.reconciliation import catch_up
from kabal_server.net.sessions import Node

from .events import Dismiss, Tell
from .idempotency import ANSWERS_KEPT_SECONDS
from .transaction import Act

BATCH: Final = 200
"""The most things of one kind that one round takes on."""
OWNERS_TURN_MS: Final = 2000
"""How long a run that is due is left to its player's own node, which may still be saving their last move."""


class Upkeep:
    def __init__(self, node: Node, house: House) -> None:
        self._node, self._house, self._heartbeat = node, house, Heartbeat(node)
        self._told_to_wait: set[Ticket] = set()

    async def start(self) -> None:
        node = self._node
        await self._heartbeat.join()
        node.tasks.every(1000, self._heartbeat.pulse)
        node.tasks.every(250, self._end_due_runs)
        node.tasks.every(1000, self._close_and_expel)
        node.tasks.every(10_000, self._tidy)
        node.hurry = node.tasks.every(250, self._start_what_can).now
        if node.hub.shared:
            node.tasks.every(2000, partial(catch_up, node))
        self._measure_lag()

    async def stop(self) -> None:
        await self._heartbeat.leave()

    def _measure_lag(self, due: int | None = None) -> None:
        clock = self._node.clock
        if due is not None:
            self._node.metrics.loop_lag.observe(max(0, clock.monotonic_ms() - due) / 1000)
        if not self._node.tasks.stopped:
            clock.call_later(250, partial(self._measure_lag, clock.monotonic_ms() + 250))

    async def _end_due_runs(self) -> None:
        node = self._node
        due = """SELECT runs.id FROM runs JOIN players ON players.id = player_id
            WHERE outcome IS NULL AND due_at <= :now AND (coalesce(node, :own) = :own OR due_at <= :overdue)
            ORDER BY due_at LIMIT :batch"""
        now = node.play_clock.now()
        if run_ids := await self._find(due, now=now, own=node.id, overdue=now - OWNERS_TURN_MS):
            # A move that arrived in time counts, even if it has yet to be saved.
            await node.journal.flushed()
            await _each(node.act(end_run, run_id, "timeout", only_if_due=True) for run_id in run_ids)

    async def _close_and_expel(self) -> None:
        node = self._node
        ripe = """SELECT id FROM contests WHERE closed_wall IS NULL AND closes_wall <= :wall AND NOT EXISTS
            (SELECT 1 FROM runs WHERE contest_id = contests.id AND outcome IS NULL) LIMIT :batch"""
        await _each(node.act(close_if_ripe, contest) for contest in await self._find(ripe, wall=node.clock.wall_ms()))
        # `kabal admin` bans from another process, and can tell us only through the store.
        banned = "SELECT id FROM players WHERE banned AND node IS NOT NULL LIMIT :batch"
        await _each(node.act(_expel_banned, player) for player in await self._find(banned))

    async def _start_what_can(self) -> None:
        node = self._node
        await self._pair()
        await _each(
            node.act(rooms.retry_start, code)
            for code in await self._find("SELECT code FROM rooms WHERE waiting LIMIT :batch")
        )
        parked, node.parked = node.parked, set()
        for session in parked:
            session.retry_parked()
        await self._house.summon(await node.read(absent_bots, node.id))

    async def _pair(self) -> None:
        node = self._node
        if own := list(node.tickets.values()):
            queued = await node.read(matchmaking.still_queued, own)
            for ticket in own:
                if ticket.player not in queued and node.tickets.get(ticket.player) is ticket:
                    del node.tickets[ticket.player]
        tickets = await node.hub.exchange_tickets(list(node.tickets.values()))
        self._told_to_wait &= set(tickets)
        pairs = matchmaking.pairs(tickets, node.play_clock.now())
        await _each(self._start_duel(pair) for pair in pairs if pair[0].player in node.tickets)

    async def _start_duel(self, pair: tuple[Ticket, Ticket]) -> None:
        try:
            await self._node.act(matchmaking.start_duel, pair)
        except NoDeal as none:
            self._node.hub.publish([Tell([it.player for it in pair if it not in self._told_to_wait], none.notice)])
            self._told_to_wait.update(pair)

    async def _tidy(self) -> None:
        node, settings = self._node, self._node.settings

        def ago(seconds: float) -> int:
            return node.play_clock.now() - round(seconds * 1000)

        absent = "SELECT id FROM seats JOIN players ON id = player_id WHERE away_at <= :since LIMIT :batch"
        await _each(node.act(_unseat, player) for player in await self._find(absent, since=ago(settings.seat_seconds)))
        idle = "SELECT code FROM rooms WHERE touched_at <= :since LIMIT :batch"
        await _each(
            node.act(rooms.expire, code) for code in await self._find(idle, since=ago(settings.room_idle_seconds))
        )
        old = "DELETE FROM answers WHERE created_at < :since"
        await node.store.write(lambda db: db.run(old, since=ago(ANSWERS_KEPT_SECONDS)))

    async def _find(self, sql: str, **values: Any) -> list[Any]:
        return await self._node.store.read(lambda db: db.column(sql, batch=BATCH, **values))


async def _expel_banned(act: Act, player_id: str) -> None:
    act.events.append(Dismiss(player_id, await presence.expel(act, player_id), *presence.BANNED))


async def _unseat(act: Act, player_id: str) -> None:
    await act.db.lock(player_id)
    if await act.db.value("SELECT node FROM players WHERE id = :id", id=player_id) is None:
        await rooms.step_out(act, player_id, keep_room=True)


async def _each(steps: Iterable[Awaitable[object]]) -> None:
    """Take the steps together, so that they share commits. One that fails stops none of the others."""
    for outcome in await asyncio.gather(*steps, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
