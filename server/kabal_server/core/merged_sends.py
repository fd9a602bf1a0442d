"""Spaces out the sending of a state that many people follow, so that only its latest version goes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from .clock import Clock, Timer

BYTES_A_MS: Final = 500
"""What one state's updates may use of the network, on average."""
SHORTEST_PAUSE_MS: Final = 50
"""A send that earns less than this is small, and holds nothing back."""
LONGEST_PAUSE_MS: Final = 4000

Send = Callable[[], int]
"""Sends the state, and returns how many bytes that took in all."""


@dataclass(slots=True)
class _Pause:
    stage: object
    timer: Timer
    held: Send | None = None


class MergedSends:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pauses: dict[str, _Pause] = {}

    def offer(self, key: str, stage: object, send: Send) -> None:
        """It goes at once unless a large send has just gone. A change of `stage` always goes at once."""
        if (pause := self._pauses.get(key)) and pause.stage == stage:
            pause.held = send
            return
        if pause:
            self._pauses.pop(key).timer.cancel()
        if (ms := min(send() // BYTES_A_MS, LONGEST_PAUSE_MS)) >= SHORTEST_PAUSE_MS:
            self._pauses[key] = _Pause(stage, self._clock.call_later(ms, partial(self._resume, key)))

    def _resume(self, key: str) -> None:
        pause = self._pauses.pop(key)
        if pause.held:
            self.offer(key, pause.stage, pause.held)
