from datetime import datetime
from itertools import islice, pairwise
from typing import get_args
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kabal_protocol.clubs.parts import Weekday
from kabal_server.clubs.local_time import weekly_after
from tests.support.clock import wall


@pytest.mark.parametrize(
    ("zone", "weekday", "time", "after", "in_utc"),
    [
        ("Europe/Oslo", "friday", "19:00", "2025-03-25", ["03-28T18:00", "04-04T17:00"]),
        ("Europe/Oslo", "sunday", "02:30", "2025-03-25", ["03-30T01:30", "04-06T00:30"]),  # Skipped: 03:30.
        ("Europe/Oslo", "sunday", "02:30", "2025-10-21", ["10-26T00:30", "11-02T01:30"]),  # Doubled: the first.
        ("Europe/Oslo", "sunday", "02:30", "2025-10-26T00:45", ["11-02T01:30"]),  # And not the second as well.
        ("America/New_York", "friday", "21:00", "2025-10-28", ["11-01T01:00", "11-08T02:00"]),
        ("Australia/Lord_Howe", "sunday", "02:15", "2025-10-01", ["10-04T15:45", "10-11T15:15"]),  # By half an hour.
        ("America/Nuuk", "saturday", "23:30", "2025-03-30T01:10", ["03-30T01:30"]),  # Skipped into Sunday.
        ("Asia/Kathmandu", "monday", "00:00", "2025-06-01T18:15", ["06-08T18:15"]),
    ],
)
def test_a_weekly_time_across_clock_changes(zone, weekday, time, after, in_utc):
    found = islice(weekly_after(wall(after), weekday, time, zone), len(in_utc))
    assert [it.starts for it in found] == [wall(f"2025-{it}") for it in in_utc]


@given(
    st.sampled_from(["Europe/Dublin", "America/Santiago", "Pacific/Chatham", "Africa/Casablanca", "America/Havana"]),
    st.sampled_from(get_args(Weekday)),
    st.times(),
    st.integers(wall("2024-01-01"), wall("2040-01-01")),
)
def test_no_week_is_missed_or_doubled_and_the_clock_shows_the_time_nearly_always(zone, weekday, time, now):
    year = list(islice(weekly_after(now, weekday, f"{time:%H:%M}", zone), 52))
    assert 0 < year[0].starts - now <= 169 * 3_600_000
    assert {(later.starts - earlier.starts) / 3_600_000 for earlier, later in pairwise(year)} <= {167, 168, 169}
    shown = [f"{datetime.fromtimestamp(it.starts / 1000, ZoneInfo(zone)):%A %H:%M}".lower() for it in year]
    assert shown.count(f"{weekday} {time:%H:%M}") >= 50
