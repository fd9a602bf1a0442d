"""Numbers, times and rows as plain text."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Final, TypeAlias

from .language import decimal, language, t, tc

Rows: TypeAlias = list[list[str]]
"""The first is the heading."""
_FLAG_OR_CONTROL: Final = r"(\U0001f3f4[\U000e0061-\U000e007a]{3,7}\U000e007f)|(?![\n \u200c\u200d])[\p{C}\p{Z}]"


def inert(text: str) -> str:
    """Without control or direction characters, which a terminal would obey."""
    if text.replace("\n", "").isprintable():
        return text
    import regex  # Its tables are newer than Python's, which would take a new emoji for a control character.

    return regex.sub(_FLAG_OR_CONTROL, lambda found: found[1] or "�", text)


def clock(ms: int, *, exact: bool = False) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    return tc("exact time", "{time}.{thousandths}", time=whole, thousandths=f"{ms % 1000:03}") if exact else whole


def short_number(number: float) -> str:
    """With as few decimals as it needs, and no mark for thousands."""
    from babel.numbers import format_decimal

    return format_decimal(number, "0.####", locale=language())


def percent(share: float, places: int = 0) -> str:
    return t("{number}%", number=decimal(100 * share, places))


def listed(items: Sequence[str], most: int | None = None, separator: str = ", ") -> str:
    """A list that says so if it has been cut."""
    shown = items[:most]
    names, others = separator.join(shown), len(items) - len(shown)
    return t("{names} and {others} more", names=names, others=others) if others else names


def columns(rows: Sequence[Sequence[object]]) -> str:
    """Rows lined up in plain text, which reads well in pipes and screen readers too."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in cells
    )


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def moment(wall_ms: int) -> str:
    return f"{day(date_of(wall_ms))} {_local(wall_ms):%H:%M}"


def moment_as_typed(wall_ms: int) -> str:
    return f"{_local(wall_ms):%Y-%m-%d %H:%M}"


def short_moment(wall_ms: int) -> str:
    return f"{short_day(date_of(wall_ms))} {_local(wall_ms):%H:%M}"


def _local(wall_ms: int) -> datetime:
    return datetime.fromtimestamp(wall_ms / 1000).astimezone()


def date_of(wall_ms: int) -> str:
    """The local date, in the protocol's form."""
    return _local(wall_ms).date().isoformat()


def day(iso: str) -> str:
    """English keeps the protocol's form, for its readers do not agree on the order of day and month."""
    if language() == "en":
        return iso
    from babel.dates import format_date

    return format_date(date.fromisoformat(iso), "short", locale=language())


def short_day(iso: str) -> str:
    """Without the year."""
    if language() == "en":
        return iso[5:]
    from babel.dates import format_skeleton

    return format_skeleton("MMdd", datetime.fromisoformat(iso), locale=language())


def from_to(least: object, most: object) -> str:
    return t("{least} to {most}", least=least, most=most)


def span(ms: int) -> str:
    hours, minutes = divmod(-(-ms // 60_000), 60)
    return t("{hours} h {minutes} min", hours=hours, minutes=minutes) if hours else t("{minutes} min", minutes=minutes)


def without_empty_columns(rows: Rows) -> Rows:
    kept = [index for index in range(len(rows[0])) if len(rows) == 1 or any(row[index] for row in rows[1:])]
    return [[row[index] for index in kept] for row in rows]
