"""A tournament's table as CSV that a spreadsheet opens correctly."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from kabal_protocol.tournaments.messages import Tournament

_NOT_READ_AS_TEXT: Final = re.compile(r"\s*[=+\-@]|[\d\s.,:/%$€£()eE]*\d[\d\s.,:/%$€£()eE]*$|(?i:true|false)$")
"""What a spreadsheet would run as a formula, or turn into a number, a date or a truth value."""


def as_csv(tournament: Tournament) -> bytes:
    rounds = range(1, 1 + max((it.round for it in tournament.rounds), default=0))
    rows: list[Iterable[object]] = [
        ["rank", "name", "points", "wins", "win_seconds", *(f"round_{it}" for it in rounds), "player", "bot"]
    ]
    for row in tournament.standings:
        scores = [row.scores[it - 1] if it <= len(row.scores) else None for it in rounds]
        totals = [row.points, row.wins, row.win_ms / 1000]
        rows.append([row.rank, as_text(row.name), *totals, *scores, as_text(row.player), "yes" if row.bot else "no"])
    return spreadsheet(rows)


def spreadsheet(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", cell)) else cell
