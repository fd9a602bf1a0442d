"""Saving a file that the user has asked for."""

from pathlib import Path

from kabal_engine import Refusal


def save_new(path: Path, content: bytes) -> None:
    """It never overwrites something else."""
    try:
        if path.is_file() and path.read_bytes() != content:
            raise Refusal.of("cannot_save.exists", path=str(path))
        path.write_bytes(content)
    except OSError as error:
        raise Refusal.of("cannot_save.system", path=str(path), fault=error.strerror) from None
