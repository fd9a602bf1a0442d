"""Puts what the server and the engine say in English into the player's language."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any

from kabal_engine import Refusal
from kabal_engine.card import CARDS, SUIT_NAMES, rank_of, suit_of
from kabal_engine.wording import SENTENCES

from .language import catalogue, language, t, tc

if TYPE_CHECKING:
    from kabal_protocol.fairplay.evidence import Sign
    from kabal_protocol.tournaments.situation import Phrase

_PLACEHOLDER = re.compile(r"\{(\w+)(:,)?\}")
_SENTENCE_VALUES = ("fault", "notice", "ruling")


def refusal_text(refusal: Refusal) -> str:
    text = _translation_of(refusal.key or "", SENTENCES, refusal.params, refusal.message)
    if refusal.code == "banned":
        return f"{text} {t('You can still use kabal account export, delete and sign-out.')}"
    return text


def sign_text(sign: "Sign") -> str:
    from kabal_protocol.fairplay.sentences import SIGN_SENTENCES

    return _translation_of(sign.key, SIGN_SENTENCES, sign.params, sign.sentence)


def phrase_text(phrase: "Phrase") -> str:
    from kabal_protocol.tournaments.sentences import SITUATION_SENTENCES

    return _translation_of(phrase.key, SITUATION_SENTENCES, phrase.params, phrase.message)


def from_server(text: str, /, **known: object) -> str:
    """A sentence that has no key. `known` gives the values that people wrote, so that they are left as they are."""
    if language() == "en" or not text:
        return text
    if "{" not in text and (whole := catalogue().gettext(text)) != text:
        return whole
    sentences: list[str] = getattr(catalogue(), "sent_by_server", [])
    for sentence in sorted(sentences, key=lambda it: -len(_PLACEHOLDER.sub("", it))):
        if found := re.fullmatch(_pattern(sentence, known), text, re.DOTALL):
            return _filled(catalogue().gettext(sentence), found.groupdict(), known)
    return _with_signs_translated(text)


def _with_signs_translated(text: str) -> str:
    """Why a run is held is told in several signs in a row."""
    from kabal_protocol.fairplay.sentences import SIGN_SENTENCES

    for key, sentence in SIGN_SENTENCES.items():
        if found := re.search(_pattern(sentence.replace(":,}", "}"), {}, r"\d[\d,]*(?:\.\d+)?"), text):
            numbers = {name: float(digits.replace(",", "")) for name, digits in found.groupdict().items()}
            text = text.replace(found[0], _translation_of(key, SIGN_SENTENCES, numbers, found[0]))
    return text


def _translation_of(key: str, sentences: Mapping[str, str], params: Mapping[str, Any], english: str) -> str:
    """It stays in English if its key or its values are not those that this release knows."""
    sentence = sentences.get(key, "")
    translated = catalogue().pgettext(key, sentence)
    if translated == sentence or any(name not in params for name, _ in _PLACEHOLDER.findall(sentence)):
        return english
    return _filled(translated, params, {})


def _pattern(sentence: str, known: Mapping[str, object], value: str = ".+?") -> str:
    words, *rest = re.split(r"\{(\w+)\}", sentence)
    return re.escape(words) + "".join(
        f"(?P<{name}>{re.escape(str(known[name])) if known.get(name) else value}){re.escape(after)}"
        for name, after in zip(rest[::2], rest[1::2], strict=True)
    )


def _filled(sentence: str, values: Mapping[str, Any], known: Mapping[str, object]) -> str:
    def shown(found: re.Match[str]) -> str:
        name, value = found[1], values.get(found[1], found[0])
        if isinstance(value, float) or found[2]:
            from babel.numbers import format_decimal

            return format_decimal(value, locale=language())
        words = str(value) if known.get(name) else _value_in_words(name, value, known)
        return words[0].upper() + words[1:] if found.start() == 0 and name == "card" else words

    return _PLACEHOLDER.sub(shown, sentence)


def _value_in_words(name: str, value: Any, known: Mapping[str, object]) -> str:
    if isinstance(value, Mapping):
        return _translation_of(value.get("key") or "", SENTENCES, value.get("params", {}), value.get("message", ""))
    text = str(value)
    if name in _SENTENCE_VALUES:
        return from_server(text, **known)
    if name in ("game", "recorded", "figure"):
        return catalogue().gettext(text)
    if name == "card" and text in CARDS:
        return _card_in_words(CARDS[text])
    if name in ("date", "until"):
        return _date_in_words(text)
    return ", ".join(catalogue().pgettext(name, part) for part in text.split(", "))


def _card_in_words(card: int) -> str:
    ranks = t("ace, two, three, four, five, six, seven, eight, nine, ten, jack, queen, king").split(", ")
    suit = catalogue().pgettext("suit", SUIT_NAMES[suit_of(card)])
    return tc("card", "{rank} of {suit}", rank=ranks[rank_of(card) - 1], suit=suit)


def _date_in_words(text: str) -> str:
    from babel.dates import format_date

    day, space, time = text.partition(" ")
    try:
        return format_date(datetime.fromisoformat(day), "long", locale=language()) + space + time
    except ValueError:
        return text
