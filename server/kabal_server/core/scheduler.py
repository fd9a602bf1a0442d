"""Jobs that sleep until they have something to do. Their deadlines live in the store, so a restart forgets none.

A job names the columns that it waits on, and the scheduler sees every commit that writes one (see writes.py). The
heartbeat tells it of what other processes write.
"""

import asyncio
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Final

from .causes_repo import Change, Due, earliest
from .clock import SMALL_STEP_MS, Clock, PlayClock, Timer
from .database import Row, Store
from .tasks import Tasks
from .writes import UNKNOWN, WatchedStore, written

BATCH: Final = 200
"""The most things that one round of a job should take on."""
GLANCE_MS: Final = 1000
"""The longest sleep, after which the clocks and the jobs' `needed` are read again. That asks nothing of the store."""
SWEEP_MS: Final = 600_000
"""A safety net, for one who edits the database by hand."""


class Job:
    """Work that is never done twice at once, and rests for `ms` between rounds.

    It has another round if it fails or returns True, and for as long as a row is due or it is `needed`.
    """

    def __init__(
        self,
        scheduler: "Scheduler",
        ms: int,
        work: Callable[[], Awaitable[object]],
        deadlines: list[Due],
        needed: Callable[[], object],
    ) -> None:
        self._scheduler, self._clock, self._play_clock = scheduler, scheduler.clock, scheduler.play_clock
        self.ms, self._work, self._deadlines, self._needed = ms, work, deadlines, needed
        self._busy = self._urgent = False
        self._rested = self._wanted = self._unsure = math.inf
        """Times on the monotonic clock: it may work again, it must, and its deadlines must be read again."""
        self._at = self._wall = math.inf

    def start(self) -> None:
        self._rested = self._wanted = self._clock.monotonic_ms() + self.ms

    def wake(self, *, at_once: bool = False) -> None:
        """Have a round within `ms`, so that causes gather, or else as soon as it has rested."""
        self._wanted = min(self._wanted, self._clock.monotonic_ms() + (0 if at_once else self.ms))
        self._scheduler.plan(self)

    def run_now(self) -> None:
        self._urgent = True
        if not self._busy and self._rested < math.inf and not self._scheduler.tasks.stopped:
            self.run()

    def run(self) -> None:
        self._busy = True
        self._scheduler.tasks.spawn(self._run())

    def hear(self, cause: Due | Change, value: Any) -> None:
        if isinstance(cause, Change):
            self._wanted = min(self._wanted, self._clock.monotonic_ms() + self.ms)
        elif value is UNKNOWN:
            self._unsure = min(self._unsure, self._clock.monotonic_ms() + self.ms)
        else:
            self._expect(cause, value)
        self._scheduler.plan(self)

    def sleep_ms(self) -> float:
        return math.inf if self._busy else min(self._ms_to_work(), self._unsure - self._clock.monotonic_ms())

    def _ms_to_work(self) -> float:
        now = self._clock.monotonic_ms()
        left = 0 if self._needed() else self._wanted - now
        if self._at < math.inf and not self._play_clock.paused:
            left = min(left, self._at - self._play_clock.now())
        if self._wall < math.inf:
            left = min(left, self._wall - self._clock.wall_ms())
        return max(left, self._rested - now)

    def _expect(self, due: Due, time: int) -> None:
        if due.column.endswith("_wall"):
            self._wall = min(self._wall, time + due.after_ms)
        else:
            self._at = min(self._at, time + due.after_ms)

    async def _run(self) -> None:
        try:
            if not self._urgent and self._ms_to_work() > 0:
                await self._read_deadlines()
            while (self._urgent or self._ms_to_work() <= 0) and not self._scheduler.tasks.stopped:
                self._urgent, self._wanted = False, math.inf
                if await self._work() is True:
                    self.wake()
                await self._read_deadlines()
                self._rested = self._clock.monotonic_ms() + self.ms
        except Exception:
            self._unsure = math.inf
            self.start()
            raise
        finally:
            self._busy = False
            self._scheduler.plan(self)

    async def _read_deadlines(self) -> None:
        # Forgotten before the read, so that one which is committed meanwhile is kept.
        self._at = self._wall = self._unsure = math.inf
        if self._deadlines:
            times = await self._scheduler.store.read(lambda db: earliest(db, self._deadlines, self._clock.wall_ms()))
            for due, time in zip(self._deadlines, times, strict=True):
                if time is not None:
                    self._expect(due, time)


class Scheduler:
    def __init__(self, tasks: Tasks, clock: Clock, play_clock: PlayClock, store: Store) -> None:
        self.tasks, self.clock, self.play_clock = tasks, clock, play_clock
        self.store = WatchedStore(store, self._committed)
        """The one that the node must write through."""
        self._jobs: list[Job] = []
        self._sleepers: list[Job] = []
        self._listeners: dict[str, list[tuple[Job, Due | Change]]] = defaultdict(list)
        self.watched: frozenset[str] = frozenset()
        self._news: set[str] = set()
        self._timer: Timer | None = None
        self._timer_ms = -math.inf
        self._date_offset = clock.wall_ms() - clock.monotonic_ms()
        self.sweep = self.every(SWEEP_MS, self._sweep)

    def every(self, ms: int, work: Callable[[], Awaitable[object]], needed: Callable[[], object] = lambda: True) -> Job:
        """For work on what this node has in memory, while there is any, and for slow tidying."""
        self._jobs.append(Job(self, ms, work, [], needed))
        return self._jobs[-1]

    def when(
        self,
        ms: int,
        work: Callable[[], Awaitable[object]],
        *causes: Due | Change,
        needed: Callable[[], object] = lambda: False,
    ) -> Job:
        """For work that the store holds. The work finds what is due for itself, and may be run when nothing is."""
        job = Job(self, ms, work, [it for it in causes if isinstance(it, Due)], needed)
        self._jobs.append(job)
        self._sleepers.append(job)
        for cause in causes:
            self._listeners[cause.column].append((job, cause))
        self.watched = frozenset(self._listeners)
        return job

    def start(self) -> None:
        """No job runs before this, for until the node has joined the others its play clock is wrong."""
        for job in self._jobs:
            job.start()
        self._run_due()

    def _committed(self, statements: list[tuple[str, Row]]) -> None:
        for sql, values in statements:
            for column, value in written(sql, values, self.watched):
                for job, cause in self._listeners[column]:
                    if value is UNKNOWN or cause.heeds(value):
                        self._news.add(column)
                        job.hear(cause, value)

    def take_news(self) -> list[str]:
        """The columns that this node has written since it was last asked, for the other nodes to `hear` of."""
        news, self._news = list(self._news), set()
        return news

    def hear(self, columns: Iterable[str]) -> None:
        for column in self.watched.intersection(columns):
            for job, cause in self._listeners[column]:
                job.hear(cause, UNKNOWN)

    def wake_all(self) -> None:
        """Anything may have been written."""
        for job in self._sleepers:
            job.wake(at_once=True)
        if self._timer:
            self._run_due()

    def plan(self, job: Job) -> None:
        if (ms := job.sleep_ms()) < self._timer_ms - self.clock.monotonic_ms():
            self._sleep(ms)

    async def _sweep(self) -> None:
        self.wake_all()

    def _run_due(self) -> None:
        if self.tasks.stopped:
            return
        offset, self._date_offset = self._date_offset, self.clock.wall_ms() - self.clock.monotonic_ms()
        if offset - self._date_offset > SMALL_STEP_MS:  # The date has gone back, and what was past is coming again.
            self.wake_all()
        self._sleep(GLANCE_MS)
        for job in self._jobs:
            job.run() if job.sleep_ms() <= 0 else self.plan(job)

    def _sleep(self, ms: float) -> None:
        if self._timer:
            self._timer.cancel()
        ms = int(max(0, ms))
        self._timer, self._timer_ms = self.clock.call_later(ms, self._run_due), self.clock.monotonic_ms() + ms


async def together(transactions: Iterable[Awaitable[object]]) -> bool:
    """Run them at once, so that they share commits. One that fails stops none of the others. False if there is none."""
    outcomes = await asyncio.gather(*transactions, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome
    return bool(outcomes)
