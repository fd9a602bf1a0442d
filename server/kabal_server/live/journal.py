"""The journal comes before the answer: many players' moves are committed at once, and only then answered."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final, Protocol

from kabal_server.core.database import JournalRow, Store, StoreUnavailable
from kabal_server.core.health import Health
from kabal_server.core.tasks import RETRY_MS, Tasks

from .live_run import LiveRun

GATHER_SECONDS: Final = 0.012
"""A commit costs as much as several moves, so a busy server makes one no more often than this."""
CROWD: Final = 3
"""With fewer moves than this about one commit, the next does not wait: a quiet server answers at once."""


class JournalMetrics(Protocol):
    def committed(self, moves: int, seconds: float) -> None: ...

    def answered(self, longest_wait_seconds: float) -> None: ...


class Mover(Protocol):
    def saved(self, run: LiveRun, row: JournalRow | None, answer: bytes) -> None: ...

    def fenced(self, run: LiveRun) -> None:
        """The store refused the run's moves: it has ended, or another connection has it."""


class Journal:
    def __init__(self, store: Store, tasks: Tasks, health: Health, metrics: JournalMetrics) -> None:
        self._store, self._tasks, self._health, self._metrics = store, tasks, health, metrics
        self._waiting: list[tuple[Mover, LiveRun, JournalRow | None, bytes]] = []
        self._waiting_since = self._gather_until = 0.0
        self._on_flush: list[Callable[[], None]] = []
        self._writing = False

    def append(self, mover: Mover, run: LiveRun, row: JournalRow | None, answer: bytes) -> None:
        """Refusals and repeats have no row, but wait their turn: they speak of moves that may be unsaved."""
        if not self._waiting:
            self._waiting_since = time.perf_counter()
        self._waiting.append((mover, run, row, answer))
        if not self._writing:
            self._writing = True
            self._tasks.spawn(self._write())

    async def flushed(self) -> None:
        """Return once everything appended so far has been answered."""
        if self._writing:
            done = asyncio.Event()
            self._on_flush.append(done.set)
            await done.wait()

    async def _write(self) -> None:
        try:
            while self._waiting or self._on_flush:
                if not self._on_flush and (pause := self._gather_until - time.perf_counter()) > 0:
                    await asyncio.sleep(pause)
                began = time.perf_counter()
                batch, self._waiting, since = self._waiting, [], self._waiting_since
                waiters, self._on_flush = self._on_flush, []
                self._health.saving_moves = True
                refused = await self._commit([row for _, run, row, _ in batch if row and not run.fenced])
                self._health.saving_moves = False
                # A move made with the clock stopped waits until its run has been marked as interrupted.
                await self._health.until_ready()
                crowded = len(batch) + len(self._waiting) >= CROWD
                self._gather_until = began + GATHER_SECONDS if crowded else 0
                for mover, run, row, answer in batch:
                    if run.fenced or (refused and (run.id, run.epoch) in refused):
                        run.fenced = True
                        mover.fenced(run)
                    else:
                        mover.saved(run, row, answer)
                if batch:
                    self._metrics.answered(time.perf_counter() - since)
                for wake in waiters:
                    wake()
        finally:
            self._writing = False

    async def _commit(self, rows: list[JournalRow]) -> set[tuple[str, int]]:
        while rows:
            began = time.perf_counter()
            try:
                refused = await self._store.append(rows)
            except StoreUnavailable as outage:
                self._health.failed(outage)
                await self._tasks.sleep(RETRY_MS)
            except Exception:
                # Their runs are read afresh from the store, and their clients send these moves again.
                logging.getLogger("kabal").exception("A batch of moves could not be saved")
                await self._tasks.sleep(RETRY_MS)
                return {(row.run_id, row.epoch) for row in rows}
            else:
                self._metrics.committed(len(rows), time.perf_counter() - began)
                return refused
        return set()
