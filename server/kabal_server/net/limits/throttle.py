"""One connection's message rate: a burst passes, more is slowed, and a flood is reported."""

from collections.abc import Callable

from kabal_server.core.clock import Clock
from kabal_server.core.rate_limit import Rate
from kabal_server.core.settings import ServerSettings


class Throttle:
    __slots__ = ("_clock", "_full_at", "_held", "_held_bytes", "_rate", "_receive", "_settings")

    def __init__(self, settings: ServerSettings, clock: Clock, receive: Callable[[bytes], None]) -> None:
        self._settings, self._clock, self._receive = settings, clock, receive
        self._rate = Rate(settings.message_burst, settings.messages_per_second)
        self._full_at = 0.0
        self._held: list[bytes | None] = []
        self._held_bytes = 0

    def offer(self, message: bytes | None) -> bool:
        """False for a flood. None stands for a frame that is no whole message, which counts all the same."""
        if not self._held and self._pass(message):
            return True
        if not self._held:
            self._clock.call_later(1 + round(1000 / self._rate.per_second), self._release)
        self._held.append(message)
        self._held_bytes += len(message or b"")
        return len(self._held) <= self._settings.flood_messages and self._held_bytes <= self._settings.max_unsent_bytes

    def stop(self) -> None:
        self._held.clear()

    def _pass(self, message: bytes | None) -> bool:
        if (full_at := self._rate.spend(self._full_at, self._clock.monotonic_ms(), 1)) is None:
            return False
        self._full_at = full_at
        if message is not None:
            self._receive(message)
        return True

    def _release(self) -> None:
        while self._held and self._pass(self._held[0]):
            self._held_bytes -= len((self._held.pop(0) if self._held else None) or b"")
        if self._held:
            self._clock.call_later(1 + round(1000 / self._rate.per_second), self._release)
