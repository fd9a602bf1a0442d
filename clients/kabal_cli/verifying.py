"""Checks the files that people hand in."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Final

from kabal_engine import BadFile, Position, Refusal, play_back, read_record
from kabal_engine.record import decode_text

from .output import counted

LARGEST_FILE: Final = 16 << 20


@dataclass(frozen=True)
class Verdict:
    file: str
    valid: bool
    won: bool = False
    moves: int = 0
    """The legal moves."""
    foundation: int = 0
    code: str | None = None
    reason: str | None = None
    at: int | None = None

    def fields(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def __str__(self) -> str:
        if not self.valid:
            return f"{self.file}: not valid. {f'Move {self.at}: ' if self.at else ''}{self.reason} [{self.code}]"
        outcome = "won" if self.won else f"{counted(self.foundation, 'card')} home"
        return f"{self.file}: valid, {outcome} after {counted(self.moves, 'move')}."


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise BadFile("The file is far too large to be a game.")
    return decode_text(data)


def check_file(path: Path) -> Verdict:
    try:
        record = read_record(read_text(path))
    except Refusal as refusal:
        return Verdict(str(path), False, code=refusal.code, reason=refusal.message)
    playback = play_back(Position.start(record.game, record.deal), record.moves)
    table, illegal = playback.last.table, playback.refusal
    if illegal:
        return Verdict(
            str(path), False, False, playback.played, table.home, illegal.code, illegal.message, playback.played + 1
        )
    return Verdict(str(path), True, table.won, playback.played, table.home)
