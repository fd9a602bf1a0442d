"""The names that nobody may newly take: those that pose as something, and those that hold a barred word.

Words are matched whole, so that `badminton` does not pose as `admin`. Names that are in use are never checked.
"""

import unicodedata
from functools import lru_cache
from typing import Final

import regex

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_server.core.database import Db

from .names import clean_line, name_keys
from .restrictions_repo import barred_words

_STAFF: Final = ("admin", "admins", "administrator", "moderator", "moderators", "sysop")
_TITLES: Final = ("mod", "mods", "operator", "staff", "official", "support", "system", "server", "kabal")
"""Ordinary words too, so they pose only alone, in brackets, or with each other."""
_MENTIONS: Final = ("everyone", "here", "channel", "all", "room")
_STAND_INS: Final = str.maketrans("0134578@$!|", "oieastbasii")
_MAY_STAND_IN: Final = regex.compile(r"\d*[\p{L}@$!|][\p{L}\p{M}\d@$!|]*|(?<!\d)\d(?!\d)")
"""All but a number that stands by itself: nobody reads `Tom 734` as `Tom tea`."""
_WORD: Final = regex.compile(r"(?:\p{Lu}(?!\p{Ll}))+|\p{Lu}?(?:[^\P{L}\p{Lu}]\p{M}*)+|\p{N}+|\p{So}")
_BRACKETED: Final = regex.compile(r"[\p{Ps}<|*]([^\p{Ps}\p{Pe}<>|*]+)")
_MENTIONED: Final = regex.compile(r"@([^\s\p{P}]+)")
_ORNAMENTS: Final = regex.compile(r"[\p{Cf}\u0640\u07fa\u180a]|(?![\u3099\u309a])\p{Script=Inherited}")
"""Accents, and what only stretches a word. The two marks that voice a kana make another letter of it."""
_OPTIONAL_MARKS: Final = regex.compile(
    r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}\p{Syriac}\p{Han}\p{Hangul}\p{Common}])\p{M}+"
)
"""In other scripts, such as Thai and Devanagari, a mark is a vowel or a tone, and makes another word."""
_SURNAME: Final = regex.compile(r"\sBot$|(?i:\s(?:de|den|der|van|le|la|ten|ter)\s+bot)$")
_LONGEST_WORD: Final = 40


async def check_new_name(db: Db, name: str, *, bot: bool) -> None:
    """Raises Refusal."""
    check_honest(name, bot=bot)
    if holds_any(name, tuple(await barred_words(db))):
        raise Refusal.of("bad_name.barred")


def check_honest(name: str, *, bot: bool) -> None:
    plain = unicodedata.normalize("NFKC", name)
    words = [word for word in _words(plain) if not word.isdigit()]
    bracketed = _BRACKETED.findall(plain)
    only_titles = words and all(_is_any(word, (*_TITLES, "team", "the")) for word in words)
    titled = (only_titles and holds_any(name, _TITLES)) or any(_is_any(it, _TITLES) for it in [name, *bracketed])
    if titled or holds_any(name, _STAFF):
        raise Refusal.of("bad_name.staff")
    marks = bracketed if _SURNAME.search(plain) else [*bracketed, *plain.split()[1:][-1:]]
    if not bot and any(_is_any(mark, ("bot",)) for mark in marks):
        raise Refusal.of("bad_name.bot_mark")
    if "<@" in plain or any(_is_any(it, _MENTIONS) for it in _MENTIONED.findall(plain)):
        raise Refusal.of("bad_name.mention")


def read_barred_word(typed: str) -> str:
    """As it is stored. A star that touches either end lets it match inside a longer word."""
    word = clean_line(unicodedata.normalize("NFKC", typed)).lower()
    if not _words(word) or len(word) > _LONGEST_WORD or "*" in word.strip("*"):
        raise Refusal.of("bad_moderation.word", word=quoted(typed), most=_LONGEST_WORD)
    return word


def holds_any(name: str, barred: tuple[str, ...]) -> bool:
    """Whether some words of the name, run together, spell one of these."""
    if not barred:
        return False
    spelled = set[str]()
    for reading in {name, _in_letters(name), name.lower(), _in_letters(name.lower())}:
        looks = [_look(word) for word in _words(reading)]
        spelled.update("".join(looks[start:end]) for end in range(len(looks) + 1) for start in range(end))
    whole, open_ended = _prepared(barred)
    bounded = f" {' '.join(spelled)} "
    return not whole.isdisjoint(spelled) or any(part in bounded for part in open_ended)


@lru_cache(maxsize=16)
def _prepared(barred: tuple[str, ...]) -> tuple[set[str], list[str]]:
    """The looks of the whole words, and of the starred ones with a space at each end that has no star."""
    whole, open_ended = set[str](), list[str]()
    for word in barred:
        start = "" if regex.match(r"\*\S", word) else " "
        end = "" if regex.search(r"\S\*$", word) else " "
        # Among letters, the digits 0 and 1 look like o and l however many there are.
        as_seen = word.replace("0", "o").replace("1", "l") if regex.search(r"\p{L}", word) else word
        for spelling in {_spelling(word), _spelling(as_seen)} - {""}:
            if start and end:
                whole.add(spelling)
            else:
                open_ended.append(f"{start}{spelling}{end}")
    return whole, open_ended


def _is_any(text: str, words: tuple[str, ...]) -> bool:
    return not {_spelling(text), _spelling(_in_letters(text))}.isdisjoint(_prepared(words)[0])


def _in_letters(text: str) -> str:
    return _MAY_STAND_IN.sub(lambda run: run[0].translate(_STAND_INS), text)


@lru_cache(maxsize=256)
def _words(text: str) -> list[str]:
    return _WORD.findall(_OPTIONAL_MARKS.sub("", _ORNAMENTS.sub("", unicodedata.normalize("NFKD", text))))


@lru_cache(maxsize=256)
def _spelling(text: str) -> str:
    return "".join(map(_look, _words(text)))


@lru_cache(maxsize=256)
def _look(word: str) -> str:
    """Capital I looks like l, but folds to i, so all three count as one."""
    if len(word) > 1 and word.isdigit():
        return word
    # Composed, so that a starred word matches only whole syllables.
    look = word if regex.match(r"\p{Hangul}", word) else name_keys(word).name_look
    return unicodedata.normalize("NFC", look).replace("i", "l")
