"""Time. The machine's clock is passed in, so that tests can supply their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def wall_ms(self) -> int:
        """Milliseconds since 1970. It can jump, so it gives dates and never durations."""

    def monotonic_ms(self) -> int: ...

    def call_later(self, ms: int, callback: Callable[[], object]) -> Timer: ...


class SystemClock:
    def wall_ms(self) -> int:
        return time.time_ns() // 1_000_000

    def monotonic_ms(self) -> int:
        # On Windows before Python 3.13, monotonic() ticks only every 16 ms.
        return time.perf_counter_ns() // 1_000_000

    def call_later(self, ms: int, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(ms / 1000, callback)


class PlayClock:
    """Play time: milliseconds for which the server has been able to take moves.

    Every start, deadline and move is stamped in play time. It never runs backwards, ignores the wall
    clock, and carries on after a restart from where it stopped, so downtime costs no player anything.
    """

    def __init__(self, clock: Clock) -> None:
        self._monotonic_ms = clock.monotonic_ms
        self._offset = -clock.monotonic_ms()
        self._paused_at: int | None = None

    def now(self) -> int:
        return (self._monotonic_ms() if self._paused_at is None else self._paused_at) + self._offset

    def advance_to(self, play_ms: int) -> None:
        self._offset += max(0, play_ms - self.now())

    def pause(self) -> None:
        self._paused_at = self._monotonic_ms()

    def resume(self) -> None:
        self._offset, self._paused_at = self.now() - self._monotonic_ms(), None
