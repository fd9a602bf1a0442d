from dataclasses import dataclass
from datetime import UTC, datetime


def wall(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1000)


@dataclass
class FakeTimer:
    due: int
    callback: object
    cancelled: bool = False

    def cancel(self):
        self.cancelled = True


class FakeClock:
    """Stands still until it is told to move."""

    def __init__(self, start="2030-03-14T12:00"):
        self.monotonic = 5_000_000
        self.wall = wall(start)
        self.timers = []

    def wall_ms(self):
        return self.wall

    def monotonic_ms(self):
        return self.monotonic

    def call_later(self, ms, callback):
        self.timers.append(FakeTimer(self.monotonic + ms, callback))
        return self.timers[-1]

    def advance(self, ms):
        self.monotonic += ms
        self.wall += ms
        due = sorted((timer for timer in self.timers if timer.due <= self.monotonic), key=lambda timer: timer.due)
        self.timers = [timer for timer in self.timers if timer.due > self.monotonic and not timer.cancelled]
        for timer in due:
            if not timer.cancelled:
                timer.callback()
