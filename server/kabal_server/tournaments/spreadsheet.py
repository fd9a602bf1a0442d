"""Tables as files for a spreadsheet, in which a name stays text."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Final, Literal, TypeAlias

import regex
from starlette.responses import Response

from kabal_protocol.tournaments.messages import Tournament
from kabal_server.core.turns import in_thread

Form: TypeAlias = Literal["csv", "xlsx"]
Rows: TypeAlias = Iterable[Sequence[str | float | None]]
FORMS: Final[tuple[Form, ...]] = ("csv", "xlsx")

_FORMULA: Final = regex.compile(r"""[\s"]*(?:[=+\-@]|#[\w/]+[!?]$|#n/a$)""")
_TRUTH_VALUE: Final = regex.compile(
    "true|false|u?sann|sandt?|falskt?|sant|(epä)?tosi|wahr|falsch|(on)?waar|vrai|faux|vero|falso|verdadei?ro|"
    "prawda|fałsz|(ne)?pravda|igaz|hamis|doğru|yanliş|истина|ложь"
)
_AFTER_A_NUMBER: Final = regex.compile(r"(?<=\d)\s*(?:e|[ap]\.?m?|de)(?!\p{L})")
"""As in 1e5, 7 pm and 3 de mayo."""
_UNIT: Final = regex.compile("de|kr|zł|kč|ft|lei|chf|tl|rp|rm|руб|грн|лв|[年月日時分时円년월일]")
"""Of money and of dates."""


async def as_download(rows: Rows, name: str, form: Form) -> Response:
    write, content_type = {
        "csv": (as_csv, "text/csv; charset=utf-8"),
        "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    }[form]
    headers = {"Content-Disposition": f'attachment; filename="{name}.{form}"'}
    return Response(await in_thread(write, rows), 200, headers, content_type)


def tournament_rows(tournament: Tournament) -> Iterator[list[str | float | None]]:
    rounds = range(1, 1 + max((it.round for it in tournament.rounds), default=0))
    yield ["rank", "name", "points", "wins", "win_seconds", *(f"round_{it}" for it in rounds), "player", "bot"]
    for row in tournament.standings:
        scores = [row.scores[it - 1] if it <= len(row.scores) else None for it in rounds]
        totals = [row.points, row.wins, row.win_ms / 1000]
        yield [row.rank, row.name, *totals, *scores, row.player, "yes" if row.bot else "no"]


def as_xlsx(rows: Rows) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write(y, x, cell)
                elif cell.startswith("<r>") and cell.endswith("</r>"):
                    # XlsxWriter would take it for its own markup, and not escape it.
                    sheet.write_rich_string(y, x, cell[0], cell[1], cell[2:])
                else:
                    sheet.write_string(y, x, cell)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 2)
        sheet.autofit()
    return file.getvalue()


def as_csv(rows: Rows) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    text = io.StringIO()
    cells = ([as_text(it) if isinstance(it, str) else it for it in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """Where decimals follow a comma, Excel splits a line at each `;`, whatever quotes are around it."""
    return ";".join(f"'{part}" if _would_be_converted(part) else part for part in cell.split(";"))


def _would_be_converted(text: str) -> bool:
    """Whether some locale's spreadsheet would run it as a formula, or make it a number, a date or a truth value."""
    text = unicodedata.normalize("NFKC", text).casefold().strip()
    if _FORMULA.match(text) or _TRUTH_VALUE.fullmatch(text):
        return True
    words = regex.findall(r"[\p{L}\p{M}]+", _AFTER_A_NUMBER.sub(" ", text))
    return any(map(str.isdigit, text)) and all(_UNIT.fullmatch(it) or it in _months() for it in words)


@cache
def _months() -> frozenset[str]:
    """Three letters of a month's name are enough for a spreadsheet."""
    _, _, names = files(__package__).joinpath("month_names.txt").read_text("utf-8").partition("\n")
    return frozenset(name[:length] for name in names.split() for length in range(3, len(name) + 1))
