"""Writing to the terminal. Whatever a server or a file says stays text."""

import json
import sys
import unicodedata
from collections.abc import Mapping, Sequence

from kabal_engine import Refusal


def inert(text: str) -> str:
    """Without control or direction characters, which a terminal would obey."""
    return "".join(char if char.isprintable() or char in "\n\u200c\u200d" else "�" for char in text)


def say(text: str = "") -> None:
    print(inert(text), flush=True)


def note(text: str) -> None:
    """For people only: it stays out of piped output."""
    print(inert(text), file=sys.stderr, flush=True)


def emit(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields, separators=(",", ":")), flush=True)


def report(fields: Mapping[str, object], text: str, *, as_json: bool) -> None:
    emit(fields) if as_json else say(text)


def complain(refusal: Refusal, *, as_json: bool = False) -> None:
    if as_json:
        emit({"type": "error", "code": refusal.code, "message": refusal.message})
    note(f"kabal: {refusal.message} [{refusal.code}]")


def clock(ms: int, *, exact: bool = False) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    return f"{whole}.{ms % 1000:03}" if exact else whole


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def columns(rows: Sequence[Sequence[object]]) -> str:
    """Rows lined up in plain text, which reads well in pipes and screen readers too."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in cells
    )


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
