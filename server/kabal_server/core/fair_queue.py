"""A queue that gives each who waits an equal part of the time, however much or how dearly they ask.

It is start-time fair queueing, nested: the time is split between addresses, and an address's part between its players.
Nobody says what a job will cost. Its lane is charged afterwards, and waits the longer for its next turn.
"""

import sys
from collections import deque
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import Final, Generic, TypeAlias, TypeVar

T = TypeVar("T")
Lane: TypeAlias = tuple[str, ...]
"""Whose work it is, from the widest group to the narrowest."""
_TICKETS: Final = count()


class FairQueue(Generic[T]):
    """Each group within it is a queue of the same kind."""

    __slots__ = ("_groups", "_jobs", "_level", "_line", "_listed", "_most", "_new", "_running", "_sweep_at", "_used")

    def __init__(self, most: tuple[int, ...] = ()) -> None:
        """`most` is how many jobs may be running: in all, for each group, for each group of those, and so on."""
        self._most = most or (sys.maxsize,)
        self._jobs: deque[T] = deque()
        self._groups: dict[str, FairQueue[T]] = {}
        self._line: list[tuple[float, int, FairQueue[T]]] = []
        """A heap of the groups that are ready, by the time that they have used."""
        self._level = 0.0
        """What the group that was last served had used. None starts below it, so none can save up."""
        self._used, self._running, self._sweep_at = 0.0, 0, 100
        self._listed, self._new = False, True

    @property
    def ready(self) -> bool:
        return bool(self._jobs or self._line) and self._running < self._most[0]

    def push(self, lane: Lane, job: T) -> None:
        if not lane:
            return self._jobs.append(job)
        if (group := self._groups.get(lane[0])) is None:
            group = self._groups[lane[0]] = FairQueue(self._most[1:])
        if not (group._running or group._listed):
            group._used = max(group._used, self._level)
        group.push(lane[1:], job)
        return self._list(group)

    def pop(self) -> T:
        """Only while it is `ready`. The job is running until `done`."""
        self._running += 1
        if self._jobs:
            return self._jobs.popleft()
        while (group := self._line[0][2])._used > self._line[0][0]:  # It has been charged since it was listed.
            heapreplace(self._line, (group._used, next(_TICKETS), group))
        heappop(self._line)
        self._level, group._listed = max(self._level, group._used), False
        job = group.pop()
        self._list(group)
        return job

    def done(self, lane: Lane, seconds: float) -> None:
        self._running -= 1
        self._used += seconds
        if not lane:
            return
        group = self._groups[lane[0]]
        if group._new:  # Or a stream of newcomers would keep ahead of the rest for ever.
            self._level, group._new = self._level + seconds / (len(self._line) + 1), False
        group.done(lane[1:], seconds)
        self._list(group)
        if not (self._running or self._line):
            self._groups.clear()
        elif len(self._groups) > self._sweep_at:
            self._groups = {
                name: it for name, it in self._groups.items() if it._running or it._listed or it._used > self._level
            }
            self._sweep_at = 100 + 2 * len(self._groups)

    def _list(self, group: "FairQueue[T]") -> None:
        if not group._listed and group.ready:
            group._listed = True
            heappush(self._line, (group._used, next(_TICKETS), group))
