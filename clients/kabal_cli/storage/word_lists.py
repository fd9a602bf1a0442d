"""A list of words as people keep one: in lines, between commas, in a spreadsheet's column, or as JSON."""

import csv
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from kabal_engine import Refusal
from kabal_engine.pasted import without_fence
from kabal_engine.record import decode_text
from kabal_engine.refusal import quoted

_MOST_BYTES: Final = 1_000_000
_COMMENT: Final = re.compile(r"(?:^|\s)(?:#|//).*|#\s.*|^sep=.$")
_BULLET: Final = re.compile(r"^(?:[-*+•·–—>]\s+|\d+[.)](?!\d)\s*)+")
_SEPARATOR: Final = re.compile(r"[\t;,]|(?<!\S)\|(?!\S)")
_OTHER_SEPARATORS: Final = str.maketrans("，、،；؛“”„", ',,,;;"""')
_HEADING: Final = re.compile(r"(?i)(?:(?:barred|banned|blocked|bad|forbidden|forbudte)[ _-]?)?(?:words?|terms?|ord)")
_TOTAL: Final = re.compile(r"(?i)(?:grand )?totalt?:?|sum:?")
_NUMBER: Final = re.compile(r"[\d\s.,:/%-]+")
_UNCLEAR: Final = re.compile(r'[()\[\]{}<>:="]|\s[-–—]\s|\*\*|^\d+\s|\s\d+$')
"""Signs that there is more in a cell than the word."""


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_word_list(path: Path, checked: Callable[[str], str]) -> list[str]:
    """Each word is passed through `checked`. Raises Refusal rather than guess."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Refusal.of("bad_file.unreadable", path=str(path), fault=error.strerror) from None
    if len(data) > _MOST_BYTES:
        raise Refusal.of("bad_file.words_too_large")
    # A few words are too little to tell one code page from another, and a wrong guess would bar nonsense.
    if "\0" in (text := decode_text(data, code_pages=()).replace("\ufeff", "").rstrip("\x1a\0")):
        raise Refusal.of("bad_file.not_text")
    words = words_in(text, checked)
    if len(words) == 1 and len(words[0].split()) > 2:  # More likely a list with spaces between than one phrase.
        raise Refusal.of("bad_file.words_unclear", text=quoted(words[0]))
    return words


def words_in(text: str, checked: Callable[[str], str]) -> list[str]:
    lines = [_COMMENT.sub("", without_fence(line)[0]).strip(" \xa0") for line in text.splitlines()]
    if "".join(lines).lstrip().startswith(("[", "{")):
        return [checked(word) for word in _from_json("\n".join(lines))]
    rows = [_Row(number, _cells(line)) for number, line in enumerate(lines, 1) if not line.endswith(":")]
    words = []
    for line, cells in _without_other_columns([row for row in rows if any(row.cells)]):
        try:
            words += [checked(_clear(cell)) for cell in cells if cell]
        except Refusal as refusal:
            raise Refusal.of("bad_file.line", line=line, refusal=refusal.nested) from None
    return words


def _from_json(text: str) -> list[str]:
    """Also as `kabal admin bar --json` gives them."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal.of("bad_file.not_json", fault=str(error)) from None
    words = found.get("words") if isinstance(found, dict) else found
    if not (isinstance(words, list) and all(isinstance(word, str) for word in words)):
        raise Refusal.of("bad_file.words_json")
    return words


def _cells(line: str) -> list[str]:
    line = _BULLET.sub("", line.translate(_OTHER_SEPARATORS))
    separator = found[0] if (found := _SEPARATOR.search(re.sub('"[^"]*"', "", line))) else ","
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        raise Refusal.of("bad_file.words_unclear", text=quoted(line)) from None
    return ["" if re.fullmatch(r"[\s:=_|-]*", cell) else cell.strip() for cell in cells]


def _without_other_columns(rows: list[_Row]) -> list[_Row]:
    """The rows of a table are cut down to their words, and its title and heading are left out."""
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    for head in [*wide[:1], *rows[:1]]:
        if len(named := [place for place, cell in enumerate(head.cells) if _HEADING.fullmatch(cell)]) == 1:
            return _column([row for row in rows if row.line > head.line], named[0])
    kinds = [{place: bool(_NUMBER.fullmatch(cell)) for place, cell in enumerate(row.cells) if cell} for row in wide]
    numbers = {place for kind in kinds for place, is_number in kind.items() if is_number}
    if len(wide) < 2 or not (numbers or kinds[0].keys() == kinds[1].keys()):
        if not numbers or all(kinds[0].values()):
            return rows
    elif len(others := {place for kind in kinds for place in kind} - numbers) == 1 and all(
        kind.get(place, True) for kind in kinds[1:] for place in numbers
    ):
        has_heading = not any(kinds[0].values())
        return _column([row for row in rows if row.line > wide[0].line] if has_heading else rows, others.pop())
    raise Refusal.of("bad_file.line", line=wide[0].line, refusal=Refusal.of("bad_file.words_columns").nested)


def _column(rows: list[_Row], place: int) -> list[_Row]:
    if rows and len(rows[-1].cells) > 1 and _TOTAL.fullmatch(rows[-1].cells[0]):
        rows = rows[:-1]
    return [_Row(row.line, row.cells[place : place + 1]) for row in rows]


def _clear(cell: str) -> str:
    if _UNCLEAR.search(cell) or _SEPARATOR.search(cell):
        raise Refusal.of("bad_file.words_unclear", text=quoted(cell))
    return cell
