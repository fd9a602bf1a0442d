"""Whose work a task is doing, and taking turns at what is scarce: the store's connections, threads and workers.

A task's work is the server's own unless it is `billing` a request (see `net/limits/shares.py`). The tasks that it
starts inherit no bill, so work that many share never waits in the lane of one.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import Final, ParamSpec
from weakref import WeakKeyDictionary

from kabal_engine import Refusal

from .database import StoreUnavailable, T
from .fair_queue import FairQueue, Lane

P = ParamSpec("P")
THREADS: Final = 4


@dataclass(slots=True)
class Bill:
    """A request is charged for all the time that it takes, less what is noted here."""

    lane: Lane
    wanted_until: float = math.inf
    """After this nobody is waiting for the answer."""
    let_next_in: Callable[[], None] | None = None
    """Set while the same player's other requests wait for this one."""
    queued: float = 0
    """Seconds spent waiting for others' work."""
    excused: float = 0

    def check_wanted(self) -> None:
        if perf_counter() > self.wanted_until:
            raise Refusal.of("unavailable.busy")

    def step_aside(self) -> None:
        if self.let_next_in:
            self.let_next_in()
            self.let_next_in = None


_BILLS: Final[dict[object, Bill]] = {}
"""By task."""
_SERVERS_OWN: Final = Bill(("server",))


def current_bill() -> Bill:
    return _BILLS.get(asyncio.current_task(), _SERVERS_OWN)


@contextmanager
def billing(bill: Bill) -> Iterator[None]:
    _BILLS[task := asyncio.current_task()] = bill
    try:
        yield
    finally:
        del _BILLS[task]


def lane_of(address: str, player: str, *stranger: str) -> Lane:
    """All clients together rank with the server's own work, and an address's strangers together with one player.

    `stranger` is what tells those apart: what they ask for, and on which connection.
    """
    return ("clients", address, player) if player else ("clients", address, "", *stranger)


@contextmanager
def aside() -> Iterator[None]:
    """Around a wait for a child process, which takes nothing from the event loop or the store."""
    bill, began = current_bill(), perf_counter()
    queued = bill.queued
    bill.step_aside()
    try:
        yield
    finally:
        bill.queued = queued
        bill.excused += perf_counter() - began


class Turns:
    """A semaphore that serves its waiters fairly. No lane can hold every place, unless there is only one."""

    def __init__(self, places: int) -> None:
        most = places, places - 1, places // 2, places // 4
        self._queue: FairQueue[tuple[Lane, asyncio.Future[None]]] = FairQueue(tuple(max(1, it) for it in most))

    @asynccontextmanager
    async def take(self, bill: Bill | None = None) -> AsyncIterator[None]:
        bill, asked = bill or current_bill(), perf_counter()
        lane, turn = bill.lane, asyncio.get_running_loop().create_future()
        self._queue.push(lane, (lane, turn))
        self._admit()
        began = math.inf
        try:
            await turn
            began = perf_counter()
            bill.queued += began - asked
            bill.check_wanted()
            yield
        except StoreUnavailable:
            bill.excused += perf_counter() - began
            raise
        finally:
            if not turn.cancelled():
                self._queue.done(lane, max(0, perf_counter() - began))
                self._admit()

    def _admit(self) -> None:
        while self._queue.ready:
            lane, turn = self._queue.pop()
            self._queue.done(lane, 0) if turn.cancelled() else turn.set_result(None)


_THREADS: Final[WeakKeyDictionary[asyncio.AbstractEventLoop, Turns]] = WeakKeyDictionary()


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """For a calculation that a request causes. Threads compete with the event loop, so they too are taken in turn."""
    async with _THREADS.setdefault(asyncio.get_running_loop(), Turns(THREADS)).take():
        return await asyncio.to_thread(work, *args, **kwargs)
