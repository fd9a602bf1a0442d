"""A node's place among the nodes: sharing one play clock, showing that it is alive, and noticing those that are not.

Play time is the latest that any node has announced. An announcement can only arrive late, never early, so
clocks that take the latest agree to within the hub's delay, whatever their machines think the time is.

It also tells the scheduler of what other processes have written. A node's beat names the tables. All jobs are woken
when that news may be missing: after a lost beat, a node's end, an outage, or a ruling, which `kabal admin` may make.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Final, Protocol

from kabal_server.core.database import Db, StoreUnavailable
from kabal_server.core.events import Beat
from kabal_server.core.health import Health
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.transaction import Transaction, Transactions

from . import repo
from .hub import Hub

log = logging.getLogger("kabal")
DEAD_AFTER_MS: Final = 4000
"""In play time, so that an outage, which stops every node's clock, makes none of them look dead."""
ANSWER_SECONDS: Final = 1.5
WATCH_MS: Final = 500
PATIENT_WATCHES: Final = 4
"""Counted rather than timed, so that a node which has itself been held up does not blame the store."""


class Players(Protocol):
    """What becomes of players and their runs when a node stops."""

    async def release_node(self, tx: Transaction, node_id: str, last_seen_at: int) -> None: ...

    async def end_saved_wins(self, tx: Transaction) -> None: ...

    async def mark_interrupted(self, tx: Transaction, *, everyone: bool) -> None: ...


class Heartbeat:
    def __init__(
        self,
        node_id: str,
        hub: Hub,
        transactions: Transactions,
        scheduler: Scheduler,
        health: Health,
        players: Players,
        on_cut_off: Callable[[], None],
    ) -> None:
        self._id, self._hub, self._transactions, self._scheduler = node_id, hub, transactions, scheduler
        self._play_clock = scheduler.play_clock
        self._health, self._players, self._on_cut_off = health, players, on_cut_off
        self._heard = asyncio.Event()
        self._joined = False
        self._watched: int | None = None
        """While a pulse awaits its answers: how often it has been seen to."""
        self._last_beats = {node_id: 0}
        self._last_ruling: int | None = 0
        hub.subscribe(Beat, self._on_beat)

    async def join(self) -> None:
        others, stopped_at = await self._transactions.read(_last_signs_of_life)
        if others and self._hub.shared:
            self._hub.publish([Beat(self._id, None)])
            with suppress(TimeoutError):
                await asyncio.wait_for(self._heard.wait(), ANSWER_SECONDS)
        if not self._heard.is_set():
            self._play_clock.advance_to(stopped_at)
        await self._transactions.write(self._enter, after_standstill=not self._heard.is_set())
        self._joined = True
        self._announce()

    async def pulse(self) -> None:
        self._watched = 0
        try:
            await self._hub.check()
            ruling, any_died = await self._transactions.write_urgently(self._beat)
        except StoreUnavailable as outage:
            self._health.failed(outage)
            return
        finally:
            self._watched = None
        missed_writes = any_died or ruling != self._last_ruling
        self._last_ruling = ruling
        if ruling is None:
            log.warning("The other nodes took this one for dead. Its players must connect again.")
            self._on_cut_off()
            await self._transactions.write(self._enter, after_standstill=False)
        if not self._health.ready and not self._health.saving_moves:
            await self._transactions.write(self._players.mark_interrupted, everyone=False)
            if not self._health.saving_moves:  # One may have arrived meanwhile.
                self._health.mended()
                missed_writes = True
        if missed_writes:
            self._scheduler.wake_all()
        self._announce()

    async def watch(self) -> None:
        """A machine that has vanished sends no error, and the clocks must not run until a query times out."""
        if self._watched is not None:
            self._watched += 1
            if self._watched > PATIENT_WATCHES:
                self._health.failed(StoreUnavailable("PostgreSQL or Redis gives no answer"))

    async def leave(self) -> None:
        async def stop(tx: Transaction) -> None:
            await repo.mark_stopped(tx.db, self._id, tx.now)
            await self._players.release_node(tx, self._id, tx.now)

        self._joined = False
        await self._transactions.write_urgently(stop)

    def _on_beat(self, beat: Beat) -> None:
        if beat.node == self._id:
            return
        if beat.now is not None:
            self._play_clock.advance_to(beat.now)
            self._heard.set()
            in_turn = beat.number == self._last_beats.get(beat.node, 0) + 1
            self._last_beats[beat.node] = beat.number
            self._scheduler.hear(beat.written) if in_turn else self._scheduler.wake_all()
        elif self._joined:
            self._announce()

    def _announce(self) -> None:
        self._last_beats[self._id] += 1
        beat = Beat(self._id, self._play_clock.now(), self._last_beats[self._id], self._scheduler.take_news())
        self._hub.publish([beat])

    async def _enter(self, tx: Transaction, *, after_standstill: bool) -> None:
        await repo.add_node(tx.db, self._id, tx.now)
        # Alone, this node holds the data folder's lock, so any other is dead however recently it was seen.
        await self._remove_dead(tx, DEAD_AFTER_MS if self._hub.shared else 0)
        if after_standstill:
            await self._players.mark_interrupted(tx, everyone=True)

    async def _beat(self, tx: Transaction) -> tuple[int | None, bool]:
        ruling = await repo.beat(tx.db, self._id, tx.now)
        may_judge = ruling is not None and self._health.ready and self._hub.shared
        return ruling, may_judge and await self._remove_dead(tx, DEAD_AFTER_MS)

    async def _remove_dead(self, tx: Transaction, silent_ms: int) -> bool:
        if dead := await repo.remove_silent(tx.db, self._id, tx.now - silent_ms):
            for node in dead:
                await self._players.release_node(tx, node.id, node.beat_at)
            await self._players.end_saved_wins(tx)
        return bool(dead)


async def _last_signs_of_life(db: Db) -> tuple[bool, int]:
    """Whether some node may still be running, and the latest play time that is on record."""
    return await repo.any_running(db), await repo.latest_play_time(db)
