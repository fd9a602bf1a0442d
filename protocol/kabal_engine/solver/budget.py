"""How much memory and time a search may spend."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Budget:
    positions: int = 1_000_000
    """The most positions kept, at about 300 bytes each."""
    seconds: float | None = None
    clock: Callable[[], float] | None = None
    """Tells the time in seconds. The engine has no clock of its own."""

    def __post_init__(self) -> None:
        if self.seconds is not None and self.clock is None:
            raise ValueError("A budget in seconds needs a clock.")

    def timer(self, share: float = 1.0) -> Callable[[], bool]:
        """Starts now, and tells whether this share of the seconds has gone."""
        clock = self.clock
        if self.seconds is None or clock is None:
            return lambda: False
        deadline = clock() + self.seconds * share
        return lambda: clock() >= deadline
