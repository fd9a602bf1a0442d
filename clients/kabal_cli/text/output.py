"""Writing to the terminal. Whatever a server or a file says stays text."""

import json
import os
import sys
from collections.abc import Mapping

from kabal_engine import Refusal

from .formatting import inert
from .server_words import refusal_text


def ascii_only() -> bool:
    """Whether the terminal cannot show more, or the user has said so."""
    unicode = "utf" in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
    return bool(os.environ.get("KABAL_ASCII")) or not unicode


def say(text: str = "") -> None:
    print(inert(text), flush=True)


def note(text: str) -> None:
    """For people only: it stays out of piped output."""
    print(inert(text), file=sys.stderr, flush=True)


def emit(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields, separators=(",", ":")), flush=True)


def report(fields: Mapping[str, object], text: str, *, as_json: bool) -> None:
    emit(fields) if as_json else say(text)


def complain(refusal: Refusal, *, as_json: bool = False) -> None:
    if as_json:
        emit({"type": "error", "code": refusal.code, "message": refusal.message})
    note(f"kabal: {refusal_text(refusal)} [{refusal.code}]")
