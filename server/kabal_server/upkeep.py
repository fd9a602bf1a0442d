"""Everything that happens because time has passed. Deadlines live in the store, so a restart forgets none."""

import asyncio
from collections.abc import Awaitable, Iterable
from functools import partial
from typing import Any, Final

from . import matchmaking, presence, rooms
from .act import Act
from .contests.ending import close_if_ripe, end_run
from .dealer import NoDeal
from .events import Dismiss, Tell
from .house import House, absent_bots
from .hub import Ticket
from .node import Node
from .once import ANSWERS_KEPT_SECONDS

BATCH: Final = 200
"""The most things of one kind that one round takes on."""


class Upkeep:
    def __init__(self, node: Node, house: House) -> None:
        self._node, self._house = node, house
        self._told_to_wait: set[Ticket] = set()

    async def start(self) -> None:
        node = self._node
        await node.act(self._resume_clock)
        await node.act(self._take_over)
        node.tasks.every(250, self._end_due_runs)
        node.tasks.every(1000, self._pulse)
        self._measure_lag()
        node.tasks.every(1000, self._close_and_expel)
        node.tasks.every(10_000, self._tidy)
        node.hurry = node.tasks.every(250, self._start_what_can).now

    async def stop(self) -> None:
        await self._node.act(self._beat)
        await self._node.act(presence.depart_all, self._node.id)

    async def _resume_clock(self, act: Act) -> None:
        last_beat = await act.db.value("SELECT max(beat_at) FROM nodes")
        last_move = await act.db.value("SELECT max(starts_at + journal.ms) FROM journal JOIN runs ON id = run_id")
        self._node.play_clock.advance_to(max(last_beat or 0, last_move or 0))

    async def _take_over(self, act: Act) -> None:
        await self._beat(act)
        for node_id in await act.db.column("SELECT id FROM nodes WHERE id <> :id", id=self._node.id):
            await presence.depart_all(act, node_id)
            await act.db.run("DELETE FROM nodes WHERE id = :id", id=node_id)
        await _mark_interrupted(act)
        # A win may have been saved, and its run not yet ended.
        for run_id in await act.db.column("SELECT run_id FROM journal WHERE home = 52"):
            await end_run(act, run_id, "won")

    async def _pulse(self) -> None:
        node = self._node
        await node.act(self._beat)
        if not node.health.ready and not node.journal.failing:
            await node.act(_mark_interrupted)
            node.health.mended()

    def _measure_lag(self, due: int | None = None) -> None:
        clock = self._node.clock
        if due is not None:
            self._node.metrics.loop_lag.observe(max(0, clock.monotonic_ms() - due) / 1000)
        if not self._node.tasks.stopped:
            clock.call_later(250, partial(self._measure_lag, clock.monotonic_ms() + 250))

    async def _beat(self, act: Act) -> None:
        await act.db.run(
            """INSERT INTO nodes (id, beat_at, heard_wall) VALUES (:id, :now, :heard)
            ON CONFLICT (id) DO UPDATE SET beat_at = :now, heard_wall = :heard""",
            id=self._node.id,
            now=act.now,
            heard=act.wall - round(3000 * act.settings.ping_seconds),
        )

    async def _end_due_runs(self) -> None:
        node = self._node
        due = "SELECT id FROM runs WHERE outcome IS NULL AND due_at <= :now ORDER BY due_at LIMIT :batch"
        if run_ids := await self._find(due, now=node.play_clock.now()):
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
        await self._house.summon(await node.read(absent_bots))

    async def _pair(self) -> None:
        node = self._node
        if own := list(node.tickets.values()):
            queued = await node.read(matchmaking.still_queued, own)
            for ticket in own:
                if ticket.player not in queued and node.tickets.get(ticket.player) is ticket:
                    del node.tickets[ticket.player]
        tickets = await node.hub.exchange_tickets(list(node.tickets.values()))
        self._told_to_wait &= set(tickets)
        await _each(map(self._start_duel, matchmaking.pairs(tickets, node.play_clock.now())))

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


async def _mark_interrupted(act: Act) -> None:
    """Their players had time to think with the clock stopped, so these runs set no record."""
    await act.db.run("UPDATE runs SET interrupted = TRUE WHERE outcome IS NULL AND NOT interrupted")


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
