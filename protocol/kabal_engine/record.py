"""Game records: a `game:` line, a `deal:` or `seed:` line, then moves."""

import codecs
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from .deal import Deal, check_seed, read_number
from .game import Game, find_game
from .move import Move, read_move, split_moves
from .position import Position
from .refusal import BadFile, IllegalMove, Refusal, quoted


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


def decode_text(data: bytes) -> str:
    """The text of a file, in whichever encoding an editor saved it."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            encoding = "cp1252"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise BadFile.of("bad_file.not_text") from None


def read_record(text: str) -> Record:
    """Raises BadFile, naming the line."""
    headers: dict[str, Game | Deal] = {}
    moves: list[Move] = []
    # An old editor may end the file with a Ctrl-Z.
    for number, line in enumerate(text.rstrip("\x1a\0").splitlines(), 1):
        content = line.partition("#")[0].replace("\ufeff", "")
        try:
            if header := re.fullmatch(r"\s*(\w+)\s*[:：](.*)", content):
                _read_header(headers, header[1].lower(), header[2].strip().rstrip(",;").strip())
            else:
                moves.extend(map(read_move, split_moves(content)))
        except Refusal as refusal:
            raise BadFile.of("bad_file.line", line=number, refusal=refusal.nested) from None
    game, deal = headers.get("game"), headers.get("deal")
    if not isinstance(game, Game):
        raise BadFile.of("bad_file.no_game")
    if not isinstance(deal, int | str):
        raise BadFile.of("bad_file.no_deal")
    return Record(game, deal, tuple(moves))


def _read_header(headers: dict[str, Game | Deal], key: str, value: str) -> None:
    if key not in ("game", "deal", "seed"):
        raise BadFile.of("bad_file.unknown_heading", text=quoted(key))
    slot = "game" if key == "game" else "deal"
    if slot in headers:
        raise BadFile.of("bad_file.game_twice" if slot == "game" else "bad_file.deal_twice")
    if key == "game":
        headers[slot] = find_game(value)
    else:
        headers[slot] = read_number(value) if key == "deal" else check_seed(value.lower())
