"""UTC days and weeks. The machine's time zone plays no part."""

from datetime import date, timedelta
from typing import Final

DAY_MS: Final = 86_400_000
_EPOCH: Final = date(1970, 1, 1)


def day_of(wall: int) -> str:
    return (_EPOCH + timedelta(wall // DAY_MS)).isoformat()


def start_of(day: str) -> int:
    return (date.fromisoformat(day) - _EPOCH).days * DAY_MS


def monday_of(day: str) -> str:
    return day_of(start_of(day) - date.fromisoformat(day).weekday() * DAY_MS)
