"""Reads what a user types for a date, a deal, a number or a key. Each function raises Refusal."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Final, Literal, get_args

from kabal_engine import Refusal
from kabal_engine.deal import read_number
from kabal_engine.refusal import quoted
from kabal_engine.typed import unwrapped

from .words import every_weekday

if TYPE_CHECKING:
    from kabal_protocol.clubs.parts import Weekday

_TIME_OF_DAY: Final = re.compile(r"(?:(?:at|kl\.?) ?)?(\d\d?)(?:[:.h]?(\d\d)(?::00)?|h)? ?(?:([ap])\.?m)?")
_DATE_AND_TIME: Final = re.compile(
    r"(?P<date>\d{4}-?\d\d-?\d\d)(?:t|,? )(?P<time>.+?)(?P<seconds>(?<=:\d\d):\d\d(?:\.\d+)?)?"
    r" ?(?P<offset>z|[+-]\d\d(?::?\d\d)?)?"
)


def read_date(text: str) -> str:
    try:
        return date.fromisoformat(unwrapped(text)).isoformat()
    except ValueError:
        raise Refusal.of("bad_date.typed", text=quoted(text)) from None


def read_month(text: str) -> str:
    try:
        return date.fromisoformat(f"{unwrapped(text)}-01").isoformat()[:7]
    except ValueError:
        raise Refusal.of("bad_date.month", text=quoted(text)) from None


def read_deal_range(text: str) -> range:
    """One of a list of arguments, in which 100,200 could as well be two deals as one."""
    text = unwrapped(text)
    ends = re.split(r"(?<=\d) ?(?:-|\.\.) ?", text, maxsplit=1)
    if any("," in end and ",0" not in end for end in ends):
        raise Refusal.of("bad_deal.comma", text=quoted(text))
    numbers = range(read_number(ends[0]), read_number(ends[-1]) + 1)
    if not numbers:
        raise Refusal.of("bad_deal.backwards", text=quoted(text))
    return numbers


def read_room_deal(text: str) -> int | Literal["winnable", "any"]:
    word = unwrapped(text).lower()
    return "winnable" if word == "winnable" else "any" if word == "any" else read_number(word)


def read_whole_number(text: str, least: int, most: int) -> int:
    if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
        raise Refusal.of("bad_number", text=quoted(text), least=least, most=most)
    return int(text)


def read_key(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", key := unwrapped(text).lower()):
        raise Refusal.of("bad_key.typed")
    return key


def read_duration(text: str) -> int:
    """In milliseconds. The unit must be given, for a bare number could mean any."""
    minutes = {"m": 1, "h": 60, "d": 1440, "w": 10_080}
    found = re.fullmatch(r"([0-9]{1,7}) ?(m|mins?|minutes?|h|hours?|d|days?|w|weeks?)", unwrapped(text).lower())
    if not found or not 1 <= (total := int(found[1]) * minutes[found[2][0]]) <= 3650 * minutes["d"]:
        raise Refusal.of("bad_duration.typed", text=quoted(text))
    return total * 60_000


def read_start(text: str, now: datetime | None = None) -> int:
    """Milliseconds since 1970, from local time or from minutes to wait; or 0 for `manual`."""
    typed, now = unwrapped(text).lower(), now or datetime.now()  # noqa: DTZ005 - local, across a clock change
    if typed == "manual":
        return 0
    with suppress(Refusal, ValueError, OverflowError, OSError):
        if found := re.fullmatch(r"\+ ?(\d{1,6})", typed):
            return round(now.timestamp() * 1000) + 60_000 * int(found[1])
        if found := _DATE_AND_TIME.fullmatch(typed):
            time = f"{read_time_of_day(found['time'])}{found['seconds'] or ''}{(found['offset'] or '').upper()}"
            return round(datetime.fromisoformat(f"{read_date(found['date'])} {time}").timestamp() * 1000)
        if not re.fullmatch(r"\d\d?", typed):  # A bare 10 could as well be minutes to wait.
            today = datetime.fromisoformat(f"{now.date()} {read_time_of_day(typed)}")
            return round((today if today > now else today + timedelta(1)).timestamp() * 1000)
    raise Refusal.of("bad_date.start", text=quoted(text))


def read_time_of_day(text: str) -> str:
    """As `HH:MM`."""
    if found := _TIME_OF_DAY.fullmatch(unwrapped(text).lower()):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and hour in (range(1, 13) if half else range(24)):
            return f"{hour % 12 + 12 * (half == 'p') if half else hour:02}:{minute:02}"
    raise Refusal.of("bad_date.time_of_day", text=quoted(text))


def read_weekday(text: str) -> "Weekday":
    from kabal_protocol.clubs.parts import Weekday

    typed = unwrapped(text).lower()
    days: list[Weekday] = [it for it in get_args(Weekday) if f"{it}s".startswith(typed)]
    days = days or [it for it in get_args(Weekday) if every_weekday(it).lower().startswith(typed)]
    if len(days) != 1:
        raise Refusal.of("bad_date.weekday", text=quoted(text))
    return days[0]


def read_deal_list(text: str) -> list[int]:
    """Numbers with commas or spaces between them, or `secret` for none."""
    typed = unwrapped(text)
    return [] if typed.lower() == "secret" else [read_number(it) for it in re.split(r"[,;\s]+", typed.strip(",; "))]
