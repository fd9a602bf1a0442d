"""The files that the command keeps between runs. Only their owner can read them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Self

from filelock import FileLock
from platformdirs import user_config_path
from pydantic import BaseModel, ConfigDict, ValidationError

from kabal_engine import BadFile, Refusal
from kabal_engine.record import decode_text
from kabal_protocol.codec import describe


def user_folder() -> Path:
    return Path(os.environ.get("KABAL_HOME") or user_config_path("kabal", appauthor=False))


class UserFile(BaseModel):
    """A JSON file in the user's folder. Fields that a later release wrote are carried along."""

    model_config = ConfigDict(extra="allow")
    filename: ClassVar[str]

    version: int = 1

    @classmethod
    def path(cls) -> Path:
        return user_folder() / cls.filename

    @classmethod
    def load(cls) -> Self:
        path = cls.path()
        try:
            return cls.model_validate_json(decode_text(path.read_bytes()))
        except FileNotFoundError:
            return cls()
        except OSError as error:
            raise BadFile.of("bad_file.unreadable", path=str(path), fault=error.strerror) from None
        except (ValidationError, BadFile) as error:
            fault = describe(error) if isinstance(error, ValidationError) else error.nested
            raise BadFile.of("bad_file.damaged", path=str(path), fault=fault) from None

    @classmethod
    @contextmanager
    def edit(cls) -> Iterator[Self]:
        """Locked, because two terminals may be playing; and replaced whole, so that a crash loses nothing."""
        path = cls.path()
        try:
            user_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(user_folder() / "lock", timeout=5, mode=0o600):
                kept = cls.load()
                yield kept
                draft = path.with_suffix(".new")
                with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    file.write(kept.model_dump_json(indent=2).encode() + b"\n")
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
        except OSError as error:
            raise Refusal.of("cannot_save.system", path=str(path), fault=error.strerror or str(error)) from None


def filed_under(server: str) -> str:
    """What is kept about a server is the same under both of this machine's names."""
    return re.sub(r"^https://localhost(?=:|$)", "https://127.0.0.1", server)
