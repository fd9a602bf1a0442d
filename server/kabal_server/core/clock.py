"""Time. The machine's clock is passed in, so that tests can supply their own."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final, Protocol

log = logging.getLogger("kabal")
SMALL_STEP_MS: Final = 60_000
LEAST_DOUBT_MS: Final = 30_000
MOST_DOUBT_MS: Final = 3_600_000
JUMP_PER_DOUBT: Final = 10_000
"""So a machine that slept for the night is believed after half a minute, and a jump of a year after most of an hour."""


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


class SteadyClock:
    """The machine's clock, but a jump of its date is believed only once it has lasted.

    One wrong reading would otherwise end every ban, close every daily and challenge, and call off every tournament
    that is coming, and none of that can be undone. Meanwhile the date goes on from where it was.
    """

    def __init__(self, machine: Clock) -> None:
        self._machine = machine
        self._offset = self._former_offset = machine.wall_ms() - machine.monotonic_ms()
        self._doubted: tuple[int, int] | None = None
        """An offset, and since when the machine has shown it."""

    def wall_ms(self) -> int:
        now, wall = self._machine.monotonic_ms(), self._machine.wall_ms()
        if abs(wall - now - self._offset) > SMALL_STEP_MS:
            if not self._believes(wall - now, now):
                return now + self._offset
            log.warning("The server now follows the machine's clock.")
            self._former_offset = self._offset
        self._offset, self._doubted = wall - now, None
        return wall

    def monotonic_ms(self) -> int:
        return self._machine.monotonic_ms()

    def call_later(self, ms: int, callback: Callable[[], object]) -> Timer:
        return self._machine.call_later(ms, callback)

    def _believes(self, offset: int, now: int) -> bool:
        if abs(offset - self._former_offset) <= SMALL_STEP_MS:
            return True  # It has been put right again.
        jump, doubted = offset - self._offset, self._doubted
        patience = min(max(jump // JUMP_PER_DOUBT, LEAST_DOUBT_MS), MOST_DOUBT_MS)
        if doubted is None or abs(offset - doubted[0]) > SMALL_STEP_MS:
            doubted = self._doubted = offset, now
            log.warning(
                "The machine's clock has jumped by %+.1f hours. The server will follow it if that lasts for %d s.",
                jump / 3_600_000,
                patience // 1000,
            )
        return now - doubted[1] >= patience


class PlayClock:
    """Play time: milliseconds for which the server has been able to take moves.

    Every start, deadline and move is stamped in play time. It never runs backwards, ignores the wall
    clock, and carries on after a restart from where it stopped, so downtime costs no player anything.
    """

    def __init__(self, clock: Clock) -> None:
        self._monotonic_ms = clock.monotonic_ms
        self._offset = -clock.monotonic_ms()
        self._paused_at: int | None = None

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    def now(self) -> int:
        return (self._monotonic_ms() if self._paused_at is None else self._paused_at) + self._offset

    def advance_to(self, play_ms: int) -> None:
        self._offset += max(0, play_ms - self.now())

    def pause(self) -> None:
        self._paused_at = self._monotonic_ms()

    def resume(self) -> None:
        self._offset, self._paused_at = self.now() - self._monotonic_ms(), None
