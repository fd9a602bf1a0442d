"""A node's place among the nodes: sharing one play clock, showing that it is alive, and clearing up after the dead.

Play time is the latest that any node has announced. An announcement can only arrive late, never early, so
clocks that take the latest agree to within the hub's delay, whatever their machines think the time is.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Final

from kabal_server.contests.lifecycle import end_run
from kabal_server.core.events import Beat
from kabal_server.core.transaction import Act
from kabal_server.live import presence
from kabal_server.net.sessions import Node
from kabal_server.store import Db, StoreUnavailable

log = logging.getLogger("kabal")
DEAD_AFTER_MS: Final = 4000
"""In play time, so that an outage, which stops every node's clock, makes none of them look dead."""
ANSWER_SECONDS: Final = 1.5


class Heartbeat:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._heard = asyncio.Event()
        self._joined = False
        node.on_beat = self._on_beat

    async def join(self) -> None:
        node = self._node
        others, stopped_at = await node.read(_last_signs_of_life)
        if others and node.hub.shared:
            node.hub.publish([Beat(node.id, None)])
            with suppress(TimeoutError):
                await asyncio.wait_for(self._heard.wait(), ANSWER_SECONDS)
        if not self._heard.is_set():
            node.play_clock.advance_to(stopped_at)
        await node.act(self._enter, after_standstill=not self._heard.is_set())
        self._joined = True
        self._announce()

    async def pulse(self) -> None:
        node = self._node
        try:
            await node.hub.check()
        except StoreUnavailable as outage:
            node.health.failed(outage)
            return
        if not await node.take_step(self._beat, urgent=True):
            log.warning("The other nodes took this one for dead. Its players must connect again.")
            for session in list(node.sessions.values()):
                session.dismiss(*presence.CUT_OFF)
            await node.act(self._enter, after_standstill=False)
        if not node.health.ready and not node.journal.failing:
            await node.act(self._mark_interrupted)
            node.health.mended()
        self._announce()

    async def leave(self) -> None:
        async def step(act: Act) -> None:
            await act.db.run(
                "UPDATE nodes SET beat_at = :now, stopped = TRUE WHERE id = :id", id=self._node.id, now=act.now
            )
            await presence.depart_all(act, self._node.id, act.now)

        self._joined = False
        await self._node.take_step(step, urgent=True)

    def _on_beat(self, beat: Beat) -> None:
        if beat.node == self._node.id:
            return
        if beat.now is not None:
            self._node.play_clock.advance_to(beat.now)
            self._heard.set()
        elif self._joined:
            self._announce()

    def _announce(self) -> None:
        self._node.hub.publish([Beat(self._node.id, self._node.play_clock.now())])

    async def _enter(self, act: Act, *, after_standstill: bool) -> None:
        await act.db.insert("nodes", id=self._node.id, beat_at=act.now)
        # Alone, this node holds the data folder's lock, so any other is dead however recently it was seen.
        await self._bury(act, DEAD_AFTER_MS if self._node.hub.shared else 0)
        if after_standstill:
            await self._mark_interrupted(act, everyone=True)

    async def _beat(self, act: Act) -> bool:
        alive = await act.db.one(
            "UPDATE nodes SET beat_at = :now WHERE id = :id RETURNING id", id=self._node.id, now=act.now
        )
        if alive and self._node.health.ready:
            await self._bury(act, DEAD_AFTER_MS)
        return alive is not None

    async def _bury(self, act: Act, silent_ms: int) -> None:
        silent = "FROM nodes WHERE id <> :own AND (stopped OR beat_at <= :since)"
        values = {"own": self._node.id, "since": act.now - silent_ms}
        if not await act.db.one(f"SELECT 1 {silent}", **values):
            return
        await act.db.lock("burial")
        for dead in await act.db.all(f"DELETE {silent} RETURNING id, beat_at", **values):
            await presence.depart_all(act, dead["id"], dead["beat_at"])
        # It may have saved a win, and died before ending the run.
        for run_id in await act.db.column("SELECT run_id FROM journal WHERE home = 52"):
            await end_run(act, run_id, "won")

    async def _mark_interrupted(self, act: Act, *, everyone: bool = False) -> None:
        """Their players had time to think with the clock stopped, so these runs set no record."""
        await act.db.run(
            """UPDATE runs SET interrupted = TRUE WHERE outcome IS NULL AND NOT interrupted
            AND (:everyone OR EXISTS (SELECT 1 FROM players WHERE id = player_id AND coalesce(node, :own) = :own))""",
            everyone=everyone,
            own=self._node.id,
        )


async def _last_signs_of_life(db: Db) -> tuple[bool, int]:
    """Whether some node may still be running, and the latest play time that is on record."""
    last_beat = await db.value("SELECT max(beat_at) FROM nodes")
    last_move = await db.value("SELECT max(starts_at + journal.ms) FROM journal JOIN runs ON id = run_id")
    return await db.one("SELECT 1 FROM nodes WHERE NOT stopped") is not None, max(last_beat or 0, last_move or 0)
