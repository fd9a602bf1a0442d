"""A tournament's table as CSV that a spreadsheet opens correctly."""

import csv
import io
import re
import unicodedata
from typing import Final

from kabal_protocol.tournaments.messages import Tournament

_NOT_READ_AS_TEXT: Final = re.compile(r"\s*[=+\-@]|[\d\s.,:/%$€£()eE]*\d[\d\s.,:/%$€£()eE]*$|(?i:true|false)$")
"""What a spreadsheet would run as a formula, or turn into a number, a date or a truth value."""


def as_csv(tournament: Tournament) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    rounds = range(1, 1 + max((it.round for it in tournament.rounds), default=0))
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        ["rank", "name", "points", "wins", "win_seconds", *(f"round_{it}" for it in rounds), "player", "bot"]
    )
    for row in tournament.standings:
        scores = [row.scores[it - 1] if it <= len(row.scores) else None for it in rounds]
        totals = [row.points, row.wins, row.win_ms / 1000]
        writer.writerow(
            [row.rank, _as_text(row.name), *totals, *scores, _as_text(row.player), "yes" if row.bot else "no"]
        )
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", cell)) else cell
