"""Puts what the server, the library and the engine say into the player's language, by key and parameters."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any

from kabal_engine import Refusal
from kabal_engine.card import CARDS, SUIT_NAMES, rank_of, suit_of
from kabal_engine.wording import SENTENCES, Sentence, names_in

from .language import catalogue, language, t, tc

if TYPE_CHECKING:
    from kabal_protocol.parts import Phrase

_PLACEHOLDER = re.compile(r"\{(\w+)(:,)?\}")


def keyed_text(key: str | None, params: Mapping[str, Any], message: str) -> str:
    """It stays in English if its key or its values are not those that this release knows."""
    english = SENTENCES.get(key or "")
    translated = english and catalogue().pgettext(key or "", english)
    if not translated or translated == english or any(name not in params for name in names_in(translated)):
        return message
    return _PLACEHOLDER.sub(lambda found: _shown(found, params[found[1]]), translated)


def refusal_text(refusal: Refusal) -> str:
    text = keyed_text(refusal.key, refusal.params, refusal.message)
    if refusal.code == "banned":
        return f"{text} {t('You can still use kabal account export, delete and sign-out.')}"
    return text


def phrase_text(phrase: "Phrase") -> str:
    return keyed_text(phrase.key, phrase.params, phrase.message)


def sentence_text(text: str) -> str:
    return keyed_text(text.key, text.params, text) if isinstance(text, Sentence) else text


def _shown(found: re.Match[str], value: Any) -> str:
    if isinstance(value, float) or found[2]:
        from babel.numbers import format_decimal

        return format_decimal(value, locale=language())
    words = _value_in_words(found[1], value)
    return words[0].upper() + words[1:] if found.start() == 0 and found[1] == "card" else words


def _value_in_words(name: str, value: Any) -> str:
    if isinstance(value, Mapping):
        return keyed_text(value.get("key"), value.get("params", {}), value.get("message", ""))
    text = str(value)
    if name in ("game", "recorded"):
        return catalogue().gettext(text)
    if name == "card" and text in CARDS:
        return _card_in_words(CARDS[text])
    if name in ("date", "until"):
        return _date_in_words(text)
    if name in ("suit", "kind", "changed"):
        return ", ".join(catalogue().pgettext(name, part) for part in text.split(", "))
    return text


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
