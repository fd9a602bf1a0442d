"""Numbers, times and rows as plain text."""

from collections.abc import Sequence
from datetime import datetime
from typing import Final, TypeAlias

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
    return f"{whole}.{ms % 1000:03}" if exact else whole


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def listed(items: Sequence[str], most: int | None = None, separator: str = ", ") -> str:
    """A list that says so if it has been cut."""
    shown = items[:most]
    return separator.join(shown) + f" and {len(items) - len(shown)} more" * (len(shown) < len(items))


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
    return f"{datetime.fromtimestamp(wall_ms / 1000).astimezone():%Y-%m-%d %H:%M}"


def span(ms: int) -> str:
    hours, minutes = divmod(-(-ms // 60_000), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def without_empty_columns(rows: Rows) -> Rows:
    kept = [index for index in range(len(rows[0])) if len(rows) == 1 or any(row[index] for row in rows[1:])]
    return [[row[index] for index in kept] for row in rows]
