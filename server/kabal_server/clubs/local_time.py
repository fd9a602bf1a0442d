"""Dates and times on a club's own clocks."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, get_args
from zoneinfo import ZoneInfo

from kabal_protocol.clubs.parts import Weekday


class Occurrence(NamedTuple):
    day: date
    starts: int

    @property
    def slot(self) -> str:
        return self.day.isoformat()


def wall_of(day: date, local_time: str, zone: str) -> int:
    """As in iCalendar: a time that the clocks skip moves on with them, and of a doubled time the first is meant."""
    return int(datetime.combine(day, time.fromisoformat(local_time), ZoneInfo(zone)).timestamp()) * 1000


def day_in(zone: str, wall: int) -> date:
    return datetime.fromtimestamp(wall // 1000, ZoneInfo(zone)).date()


def weekly_after(wall: int, weekday: Weekday, local_time: str, zone: str) -> Iterator[Occurrence]:
    """Without end, in order."""
    # From yesterday, for a skipped hour can push a start past midnight.
    day = day_in(zone, wall) - timedelta(1)
    day += timedelta((get_args(Weekday).index(weekday) - day.weekday()) % 7)
    while True:
        if (starts := wall_of(day, local_time, zone)) > wall:
            yield Occurrence(day, starts)
        day += timedelta(7)
