"""Writing to the terminal. Whatever a server or a file says stays text."""

import json
import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from kabal_engine import Refusal

from .formatting import inert
from .language import t
from .server_words import refusal_text
from .words import is_yes

if TYPE_CHECKING:
    from pydantic import BaseModel

Fields: TypeAlias = "Mapping[str, object] | BaseModel"
"""A message is printed without the id of its request."""


def ascii_only() -> bool:
    """Whether the terminal cannot show more, or the user has said so."""
    unicode = "utf" in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
    return bool(os.environ.get("KABAL_ASCII")) or not unicode


def say(text: str = "") -> None:
    print(inert(text), flush=True)


def note(text: str) -> None:
    """For people only: it stays out of piped output."""
    print(inert(text), file=sys.stderr, flush=True)


def emit(fields: Fields) -> None:
    plain = fields if isinstance(fields, Mapping) else fields.model_dump(mode="json", exclude={"id"})
    print(json.dumps(plain, separators=(",", ":")), flush=True)


def report(fields: Fields, text: str, *, as_json: bool) -> None:
    emit(fields) if as_json else say(text)


def complain(refusal: Refusal, *, as_json: bool = False) -> None:
    if as_json:
        emit({"type": "error", "code": refusal.code, "message": refusal.message})
    note(f"kabal: {refusal_text(refusal)} [{refusal.code}]")


def warn(consequence: str, *, yes: bool) -> None:
    """Say what is about to be lost. At a terminal, go on only if the user agrees; a script is not held up."""
    note(consequence)
    if not yes and sys.stdin.isatty():
        print(t("Go on? [y/N]"), end=" ", file=sys.stderr, flush=True)
        if not is_yes(sys.stdin.readline().strip().casefold(), or_its_initial=True):
            raise Refusal.of("cancelled.by_you")
