"""Which names are allowed, and when two count as the same."""

import unicodedata
from functools import cache, lru_cache
from typing import Final, NamedTuple

import regex

from kabal_engine import Refusal

MAX_LENGTH: Final = 24
"""In characters as a reader counts them, so that a flag or a syllable with its marks is one."""
MAX_TITLE_LENGTH: Final = 60
ANONYMOUS: Final = "Anonymous"
"""What a deleted player is called."""

_MOST_CODE_POINTS: Final = 100

_JOINERS: Final = "\u200c\u200d"
"""Invisible, but Persian, Indic scripts and emoji cannot be spelled without them."""
_BLANK_LETTERS: Final = "\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
_UNSEEN: Final = regex.compile(f"[ {_JOINERS}\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_AS_TAGS: Final = {point: 0xE0000 + point for point in [*range(ord("a"), ord("z") + 1), 0x7F]}
_FLAG_TAGS: Final = regex.compile("(?<=🏴)(?:gbeng|gbsct|gbwls)\x7f".translate(_AS_TAGS))
"""The invisible letters after a black flag that make it England's, Scotland's or Wales's. Few screens draw others."""
_NEW_AND_PLAIN: Final = regex.compile(r"(?=\p{Decomposition_Type=None})[^\p{C}\p{Z}\p{Changes_When_Casefolded}]")
"""Of the characters newer than Python's tables, those that it need not fold, so their keys will not change."""


def clean_title(typed: str) -> str:
    """The name of a tournament or a club. Raises Refusal."""
    return clean_name(typed, MAX_TITLE_LENGTH)


def clean_line(typed: str) -> str:
    """A notice or a reason, as one line that can do no harm on a screen."""
    return " ".join("".join(char if _can_be_seen(char) else " " for char in typed).split())


def clean_name(typed: str, most: int = MAX_LENGTH) -> str:
    """Raises Refusal."""
    name = regex.sub(r"\p{Zs}+", " ", unicodedata.normalize("NFC", typed)).strip(" ")
    if len(name) > _MOST_CODE_POINTS or not 1 <= len(regex.findall(r"\X", name)) <= most:
        raise Refusal.of("bad_name.length", most=most)
    if not all(map(_can_be_seen, _FLAG_TAGS.sub("", name))):
        raise Refusal.of("bad_name.invisible")
    piled_up = any(map(_is_pile, regex.findall(r"\p{M}{5,}", name)))
    if piled_up or regex.match(r"[\p{M}\p{C}]", name) or not regex.search(r"[\p{L}\p{N}\p{S}]", name):
        raise Refusal.of("bad_name.no_letter")
    return name


def _can_be_seen(char: str) -> bool:
    if unicodedata.category(char) == "Cn":
        return bool(_NEW_AND_PLAIN.match(char)) and not regex.match(r"\p{Default_Ignorable_Code_Point}", char)
    return char in _JOINERS or (char.isprintable() and char not in _BLANK_LETTERS)


def _is_pile(marks: str) -> bool:
    """A Burmese or Tibetan syllable can need this many, but they are its script's own, and no two are the same."""
    return len(marks) > 8 or len(set(marks)) < len(marks) or bool(regex.search(r"\p{Script=Inherited}", marks))


class NameKeys(NamedTuple):
    """Two names clash if either key is equal. No single key will do: `I` looks like `l`, but folds to `i`."""

    name_key: str
    name_look: str


@lru_cache(maxsize=256)
def name_keys(name: str) -> NameKeys:
    """Both are stored, so a change here needs a migration."""
    # Look-alikes are replaced before anything is folded, for folding turns Ϲ, which looks like C, into Σ.
    as_seen = unicodedata.normalize("NFD", name).translate(_prototypes_of_variants())
    return NameKeys(_skeleton(_plain(name).casefold()), _skeleton(_skeleton(_plain(as_seen)).casefold()))


def _plain(name: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", name))


@cache
def _prototypes_of_variants() -> dict[int, str]:
    """For the characters that Unicode holds to be variants of others, which they need not look like."""
    return {point: look for point, look in _prototypes().items() if not unicodedata.is_normalized("NFKD", chr(point))}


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
