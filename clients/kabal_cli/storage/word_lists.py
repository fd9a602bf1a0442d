"""A file of words, one on each line."""

from pathlib import Path

from kabal_engine import Refusal
from kabal_engine.record import decode_text


def read_word_list(path: Path) -> list[str]:
    """Blank lines, and lines that begin with #, are left out."""
    try:
        lines = decode_text(path.read_bytes()).splitlines()
    except OSError as error:
        raise Refusal.of("bad_file.unreadable", path=str(path), fault=error.strerror) from None
    return [word for line in lines if (word := line.strip().removesuffix("\x1a")) and not word.startswith("#")]
