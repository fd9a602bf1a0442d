"""Game records: a `game:` line, a `deal:` or `seed:` line, then moves."""

import json
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from .deal import Deal, check_seed, read_number
from .game import Game, find_game
from .move import Move, read_move, split_moves
from .pasted import is_board_line, without_fence
from .position import Position
from .refusal import BadFile, IllegalMove, Refusal, quoted
from .typed import unwrapped

# A # starts a comment, unless it stands before the value's first digit, as in "deal: #7".
_HEADING: Final = re.compile(r"\s*(\w+)\s*[:：]((?:[^#\d]*#\s?(?=\d))?[^#]*)")


@dataclass(frozen=True)
class Record:
    game: Game
    deal: Deal
    moves: tuple[Move, ...] = ()

    def __str__(self) -> str:
        key = "deal" if isinstance(self.deal, int) else "seed"
        moves = textwrap.wrap(" ".join(map(str, self.moves)), 78, break_on_hyphens=False)
        return "\n".join([f"game: {self.game.id}", f"{key}: {self.deal}", *moves, ""])


@dataclass(frozen=True)
class Playback:
    """A list of moves played for as long as they are legal."""

    positions: list[Position]
    """The opening, then the position after each legal move."""
    refusal: IllegalMove | None

    @property
    def last(self) -> Position:
        return self.positions[-1]

    @property
    def played(self) -> int:
        return len(self.positions) - 1


def play_back(position: Position, moves: Iterable[Move]) -> Playback:
    positions = [position]
    try:
        for move in moves:
            positions.append(positions[-1].after(move))
    except IllegalMove as refusal:
        return Playback(positions, refusal)
    return Playback(positions, None)


def decode_text(data: bytes, code_pages: tuple[str, ...] = ("cp1252",)) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, or else in one of the code pages."""
    from charset_normalizer import from_bytes

    unicode = json.detect_encoding(data)  # From marks and zero bytes, which no text in a code page has.
    possible = [unicode, *code_pages] if unicode == "utf-8" else [unicode.removesuffix("-sig")]
    if not (readings := from_bytes(data, cp_isolation=possible, threshold=float("inf"))):
        raise BadFile.of("bad_file.not_text")
    # The library's own best guess takes a short text in UTF-8, such as "7D→3", for a code page.
    return str(min(readings, key=lambda it: it.encoding in code_pages))


@dataclass
class Headings:
    """The headings of a record, gathered as its lines are read."""

    game: Game | None = None
    deal: Deal | None = None

    def words_in(self, line: str) -> list[str]:
        """The words of a line that is no heading. Raises Refusal."""
        line = line.replace("\ufeff", "")
        if is_board_line(line):
            raise BadFile.of("bad_file.board")
        if re.search(r"(?:^|\s)/[/*]", line.partition("#")[0]):
            raise BadFile.of("bad_file.record_comment")
        if not (heading := _HEADING.match(line)):
            return split_moves(line.partition("#")[0])
        key = heading[1].lower()
        value = (heading[2] if key == "deal" else heading[2].partition("#")[0]).strip().rstrip(",;").strip()
        if key not in ("game", "deal", "seed"):
            raise BadFile.of("bad_file.unknown_heading", text=quoted(key))
        if self.game if key == "game" else self.deal:
            raise BadFile.of("bad_file.game_twice" if key == "game" else "bad_file.deal_twice")
        if key == "game":
            self.game = find_game(value)
        else:
            self.deal = read_number(value) if key == "deal" else check_seed(unwrapped(value).lower())
        return []


def read_record(text: str) -> Record:
    """Raises BadFile, naming the line."""
    headings = Headings()
    moves: list[Move] = []
    # An old editor may end the file with a Ctrl-Z.
    lines = [without_fence(line) for line in text.rstrip("\x1a\0").splitlines()]
    fenced, passed = any(fences for _, fences in lines), 0
    for number, (line, fences) in enumerate(lines, 1):
        outside, passed = fenced and not fences and passed % 2 == 0, passed + fences
        try:
            if not outside or _begins_as_a_record_line(line):
                moves.extend(map(read_move, headings.words_in(line)))
        except Refusal as refusal:
            raise BadFile.of("bad_file.line", line=number, refusal=refusal.nested) from None
    if headings.game is None:
        raise BadFile.of("bad_file.no_game")
    if headings.deal is None:
        raise BadFile.of("bad_file.no_deal")
    return Record(headings.game, headings.deal, tuple(moves))


def _begins_as_a_record_line(line: str) -> bool:
    """Outside a fence is the talk around a record. A move that strayed there must not be dropped in silence."""
    try:
        return all(map(read_move, Headings().words_in(line)[:2]))
    except Refusal:
        return False
