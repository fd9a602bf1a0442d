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
_WORD: Final = regex.compile(r"(?:\p{Lu}(?!\p{Ll}))+|\p{Lu}?[^\P{L}\p{Lu}]+|\p{N}+|\p{So}")
_BRACKETED: Final = regex.compile(r"[\p{Ps}<|*]([^\p{Ps}\p{Pe}<>|*]+)")
_MENTIONED: Final = regex.compile(r"@([^\s\p{P}]+)")
_MARKS: Final = regex.compile(r"[\p{Script=Inherited}\p{Cf}\p{M}]")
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
    marks = [*bracketed, *plain.split()[1:][-1:]]
    if not bot and any(_is_any(mark, ("bot",)) for mark in marks):
        raise Refusal.of("bad_name.bot_mark")
    if "<@" in plain or any(_is_any(it, _MENTIONS) for it in _MENTIONED.findall(plain)):
        raise Refusal.of("bad_name.mention")


def read_barred_word(typed: str) -> str:
    """As it is stored. A star at either end lets it match inside a longer word."""
    word = clean_line(unicodedata.normalize("NFKC", typed)).lower()
    if not _words(word) or len(word) > _LONGEST_WORD or "*" in word.strip("*"):
        raise Refusal.of("bad_moderation.word", word=quoted(typed), most=_LONGEST_WORD)
    return word


def holds_any(name: str, barred: tuple[str, ...]) -> bool:
    """Whether some words of the name, run together, spell one of these."""
    if not barred:
        return False
    spelled = set[str]()
    for reading in {name, name.translate(_STAND_INS), name.lower(), name.lower().translate(_STAND_INS)}:
        looks = [_look(word) for word in _words(reading)]
        spelled.update("".join(looks[start:end]) for end in range(len(looks) + 1) for start in range(end))
    whole, open_ended = _prepared(barred)
    bounded = f" {' '.join(spelled)} "
    return not whole.isdisjoint(spelled) or any(part in bounded for part in open_ended)


@lru_cache(maxsize=4)
def _prepared(barred: tuple[str, ...]) -> tuple[set[str], list[str]]:
    """The looks of the whole words, and of the starred ones with a space at each end that has no star."""
    open_ended = [
        f"{'' if word[0] == '*' else ' '}{_spelling(word)}{'' if word[-1] == '*' else ' '}"
        for word in barred
        if "*" in word
    ]
    return {_spelling(word) for word in barred if "*" not in word}, open_ended


def _is_any(text: str, words: tuple[str, ...]) -> bool:
    if "".join(_words(text)).isdigit():  # Nobody reads `Ada 807` as `Ada bot`.
        return False
    return not {_spelling(text), _spelling(text.translate(_STAND_INS))}.isdisjoint(map(_spelling, words))


def _words(text: str) -> list[str]:
    return _WORD.findall(_MARKS.sub("", unicodedata.normalize("NFKD", text)))


@lru_cache(maxsize=256)
def _spelling(text: str) -> str:
    return "".join(map(_look, _words(text)))


def _look(word: str) -> str:
    """Capital I looks like l, but folds to i, so all three count as one."""
    return name_keys(word).name_look.replace("i", "l")
