"""Which names are allowed, and when two count as the same."""

import unicodedata
from typing import Final

from kabal_engine import Refusal

MAX_LENGTH: Final = 24


def clean_name(typed: str) -> str:
    """Raises Refusal."""
    name = unicodedata.normalize("NFC", typed).strip(" ")
    if not 1 <= len(name) <= MAX_LENGTH:
        raise Refusal("bad_name", f"A name has 1 to {MAX_LENGTH} characters.")
    if not name.isprintable():
        raise Refusal("bad_name", "A name cannot hold control or direction characters.")
    return name


def name_key(name: str) -> str:
    """Equal for names that count as the same."""
    return unicodedata.normalize("NFKC", name).casefold()
