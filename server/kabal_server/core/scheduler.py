"""Jobs that sleep until they have something to do. Their deadlines live in the store, so a restart forgets none.

When a commit writes a table, the deadlines that depend on it are read again: all in one statement, and each no more
often than its job may run. The heartbeat tells of what other processes write.
"""

import asyncio
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from typing import Final

from .causes_repo import Change, Due, earliest
from .clock import SMALL_STEP_MS, Clock, PlayClock, Timer
from .database import Store
from .tasks import Tasks
from .writes import WatchedStore

BATCH: Final = 200
"""The most things that one round of a job should take on."""
READ_MS: Final = 250
GLANCE_MS: Final = 1000
"""The longest sleep, after which the clocks and the jobs' `needed` are read again. That asks nothing of the store."""
SWEEP_MS: Final = 600_000
"""A safety net, for one who edits the database by hand."""


class Job:
    """Work that is never done twice at once, and rests for `ms` between rounds.

    It has another round if it fails or returns True, and for as long as a row is due or it is `needed`.
    """

    def __init__(
        self, scheduler: "Scheduler", ms: int, work: Callable[[], Awaitable[object]], needed: Callable[[], object]
    ) -> None:
        self._scheduler, self._clock, self._play_clock = scheduler, scheduler.clock, scheduler.play_clock
        self.ms, self._work, self._needed = ms, work, needed
        self.deadlines: list[Due] = []
        self._busy = self._urgent = False
        self._rested_ms, self._wanted_ms, self.read_ms = math.inf, math.inf, -math.inf
        """On the monotonic clock: when it may work again, when it must, and when its deadlines were last read."""
        self._due_at = self._due_wall = math.inf

    def start(self) -> None:
        self._rested_ms = self._wanted_ms = self._clock.monotonic_ms() + self.ms

    def wake(self, *, at_once: bool = False) -> None:
        """Have a round within `ms`, so that causes gather, or else as soon as it has rested."""
        if at_once or self._wanted_ms == math.inf:
            self._wanted_ms = self._clock.monotonic_ms() + (0 if at_once else self.ms)
            self._scheduler.look_in(self.sleep_ms())

    def run_now(self) -> None:
        self._urgent = True
        if not self._busy and self._rested_ms < math.inf and not self._scheduler.tasks.stopped:
            self._busy = True
            self._scheduler.tasks.spawn(self._run())

    def expect(self, times: Iterable[int | None]) -> None:
        """Given the earliest of each of its deadlines."""
        self._due_at = self._due_wall = math.inf
        for due, time in zip(self.deadlines, times, strict=False):
            if time is not None and due.what.endswith("_wall"):
                self._due_wall = min(self._due_wall, time + due.after_ms)
            elif time is not None:
                self._due_at = min(self._due_at, time + due.after_ms)

    def sleep_ms(self) -> float:
        if self._busy:
            return math.inf
        now = self._clock.monotonic_ms()
        left = 0 if self._needed() else self._wanted_ms - now
        if self._due_at < math.inf and not self._play_clock.paused:
            left = min(left, self._due_at - self._play_clock.now())
        if self._due_wall < math.inf:
            left = min(left, self._due_wall - self._clock.wall_ms())
        return max(left, self._rested_ms - now)

    async def _run(self) -> None:
        again = True
        try:
            while self._urgent and not self._scheduler.tasks.stopped:
                self._urgent, self._wanted_ms, again = False, math.inf, True
                again = await self._work() is True
        finally:
            self._busy, self._rested_ms = False, self._clock.monotonic_ms() + self.ms
            if again or self._urgent:
                self._wanted_ms = self._rested_ms
            if self.deadlines:
                self._due_at, self._due_wall, self.read_ms = math.inf, math.inf, -math.inf
                self._scheduler.doubt(self)
            self._scheduler.look_in(self.sleep_ms())


class Scheduler:
    def __init__(self, tasks: Tasks, clock: Clock, play_clock: PlayClock, store: Store) -> None:
        self.tasks, self.clock, self.play_clock = tasks, clock, play_clock
        self.store = WatchedStore(store, self._committed)
        """The one that the node must write through."""
        self.readers: dict[str, set[Job]] = defaultdict(set)
        """By table: the jobs whose deadlines depend on it."""
        self.listeners: dict[str, set[Job]] = defaultdict(set)
        """By table: those that any change wakes."""
        self._jobs: list[Job] = []
        self._sleepers: list[Job] = []
        self._unsure: set[Job] = set()
        self._news: set[str] = set()
        self._timer: Timer | None = None
        self._timer_ms = -math.inf
        self._date_offset = clock.wall_ms() - clock.monotonic_ms()
        self._reading = self.every(READ_MS, self._read_deadlines, self._to_read)
        self.sweep = self.every(SWEEP_MS, self._sweep)

    def every(self, ms: int, work: Callable[[], Awaitable[object]], needed: Callable[[], object] = lambda: True) -> Job:
        """For work on what this node has in memory, while there is any, and for slow tidying."""
        self._jobs.append(Job(self, ms, work, needed))
        return self._jobs[-1]

    def when(
        self,
        ms: int,
        work: Callable[[], Awaitable[object]],
        *causes: Due | Change,
        needed: Callable[[], object] = lambda: False,
    ) -> Job:
        """For work that the store holds. The work finds what is due for itself, and may be run when nothing is."""
        self._sleepers.append(job := self.every(ms, work, needed))
        for cause in causes:
            if isinstance(cause, Change):
                self.listeners[cause.table].add(job)
            else:
                job.deadlines.append(cause)
                for table in cause.tables:
                    self.readers[table].add(job)
        return job

    def start(self) -> None:
        """No job runs before this, for until the node has joined the others its play clock is wrong."""
        for job in self._jobs:
            job.start()
        self._run_due()

    def hear(self, tables: Iterable[str]) -> None:
        """These have been written."""
        for table in tables:
            for job in self.readers.get(table, ()):
                self.doubt(job)
            for job in self.listeners.get(table, ()):
                job.wake()

    def take_news(self) -> list[str]:
        """The tables that this node has written since it was last asked, for the other nodes to `hear` of."""
        news, self._news = list(self._news), set()
        return news

    def wake_all(self) -> None:
        """Anything may have been written."""
        for job in self._sleepers:
            job.wake(at_once=True)
        self._run_due()

    def doubt(self, job: Job) -> None:
        if job not in self._unsure:
            self._unsure.add(job)
            self._reading.wake()

    def look_in(self, ms: float) -> None:
        if ms < self._timer_ms - self.clock.monotonic_ms():
            self._sleep(ms)

    def _committed(self, tables: set[str]) -> None:
        self._news |= tables
        self.hear(tables)

    def _to_read(self) -> list[Job]:
        now = self.clock.monotonic_ms()
        return [job for job in self._unsure if now - job.read_ms >= job.ms]

    async def _read_deadlines(self) -> None:
        if not (jobs := sorted(self._to_read(), key=self._jobs.index)):
            return
        self._unsure.difference_update(jobs)  # Before the read, so that a commit during it is not forgotten.
        deadlines, now = [due for job in jobs for due in job.deadlines], self.clock.monotonic_ms()
        try:
            times = iter(await self.store.read(lambda db: earliest(db, deadlines, self.clock.wall_ms())))
        except Exception:
            for job in jobs:
                job.wake()
            raise
        for job in jobs:
            job.read_ms = now
            job.expect(times)
        self._run_due()

    async def _sweep(self) -> None:
        self.wake_all()

    def _run_due(self) -> None:
        offset, self._date_offset = self._date_offset, self.clock.wall_ms() - self.clock.monotonic_ms()
        if offset - self._date_offset > SMALL_STEP_MS:  # The date has gone back, and what was past is coming again.
            self.wake_all()
        soonest: float = GLANCE_MS
        for job in self._jobs:
            if (ms := job.sleep_ms()) <= 0:
                job.run_now()
            else:
                soonest = min(soonest, ms)
        self._sleep(soonest)

    def _sleep(self, ms: float) -> None:
        if self._timer:
            self._timer.cancel()
        if not self.tasks.stopped:
            ms = int(max(0, ms))
            self._timer, self._timer_ms = self.clock.call_later(ms, self._run_due), self.clock.monotonic_ms() + ms


async def together(transactions: Iterable[Awaitable[object]]) -> bool:
    """Run them at once, so that they share commits. One that fails stops none of the others. False if there is none."""
    outcomes = await asyncio.gather(*transactions, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome
    return bool(outcomes)
