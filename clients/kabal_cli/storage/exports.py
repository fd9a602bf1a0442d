"""Saving a file that the user has asked for."""

import sys
from pathlib import Path
from typing import Final

from kabal_engine import Refusal

STANDARD_OUTPUT: Final = Path("-")
_WORKBOOK_START: Final = b"PK\x03\x04"


def save_new(path: Path, content: bytes) -> None:
    """It never overwrites something else."""
    if path == STANDARD_OUTPUT:
        if content.startswith(_WORKBOOK_START) and sys.stdout.isatty():
            raise Refusal.of("cannot_save.terminal")
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        if path.is_file() and path.read_bytes() != content:
            raise Refusal.of("cannot_save.exists", path=str(path))
        path.write_bytes(content)
    except OSError as error:
        raise Refusal.of("cannot_save.system", path=str(path), fault=error.strerror) from None
