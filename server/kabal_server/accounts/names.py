"""Which names are allowed, and when two count as the same."""

import re
import unicodedata
from functools import cache
from typing import Final, NamedTuple

from kabal_engine import Refusal

MAX_LENGTH: Final = 24
ANONYMOUS: Final = "Anonymous"
"""What a deleted player is called."""

_JOINERS: Final = "\u200c\u200d"
"""Invisible, but Persian, Indic scripts and emoji cannot be spelled without them."""
_BLANK_LETTERS: Final = "\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
_UNSEEN: Final = re.compile(f"[ {_JOINERS}\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def clean_name(typed: str) -> str:
    """Raises Refusal."""
    spaced = "".join(" " if unicodedata.category(char) == "Zs" else char for char in typed)
    name = re.sub(" +", " ", unicodedata.normalize("NFC", spaced)).strip(" ")
    if not 1 <= len(name) <= MAX_LENGTH:
        raise Refusal.of("bad_name.length", most=MAX_LENGTH)
    if any(char in _BLANK_LETTERS or not (char.isprintable() or char in _JOINERS) for char in name):
        raise Refusal.of("bad_name.invisible")
    kinds = "".join(unicodedata.category(char)[0] for char in name)
    if kinds[0] in "MC" or "MMMMM" in kinds or not set(kinds) & set("LNS"):
        raise Refusal.of("bad_name.no_letter")
    return name


class NameKeys(NamedTuple):
    """Two names clash if either key is equal. No single key will do: `I` looks like `l`, but folds to `i`."""

    name_key: str
    name_look: str


def name_keys(name: str) -> NameKeys:
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    return NameKeys(_skeleton(plain.casefold()), _skeleton(_skeleton(plain).casefold()))


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFKD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Each character's stand-in among those that look like it, after Unicode's list of confusables."""
    from confusable_homoglyphs.confusables import confusables_data

    # The package lists each pair both ways, so a prototype is told by having the more partners.
    partners = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(char): others[0]
        for char, others in partners.items()
        if len(char) == len(others) == 1 and (len(partners[others[0]]) > 1 or len(others[0]) > 1 or others[0] < char)
    }
