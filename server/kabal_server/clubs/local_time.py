"""Dates and times on a club's own clocks."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple, get_args
from zoneinfo import ZoneInfo

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.clubs.parts import Weekday


class Occurrence(NamedTuple):
    day: date
    starts: int


def find_zone(typed: str) -> str:
    """Its name as the database spells it. A city alone will do. Raises Refusal."""
    if zone := _zones().get("_".join(typed.lower().split())):
        return zone
    raise Refusal.of("bad_club.zone", zone=quoted(typed))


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


@cache
def _zones() -> dict[str, str]:
    """From the `tzdata` package and not the system, so that every node knows every name that one has accepted."""
    names = files("tzdata").joinpath("zones").read_text("utf-8").split()
    cities = {name.rpartition("/")[2].lower(): name for name in names if not name.startswith("Etc/")}
    return cities | {name.lower(): name for name in names}
