"""Sentences for people. Each has a key and parameters, by which a client translates it.

Every package keeps the English of its own in a `sentences.py`, and adds it here when it is imported. A refusal's key
is its code, or `code.variant` where a code has several sentences. Each entry is whole: where the grammar changes with a
value, add a variant rather than pass English words. Parameters hold names, numbers, cards, what a person wrote, what a
library or the system reported, or another sentence.
"""

from collections.abc import Mapping
from string import Formatter
from typing import Any, Final, Self

from .sentences import GAME_SENTENCES

SENTENCES: Final[dict[str, str]] = dict(GAME_SENTENCES)


def add_sentences(*catalogues: Mapping[str, str]) -> None:
    for catalogue in catalogues:
        SENTENCES.update(catalogue)


def names_in(english: str) -> list[str]:
    """Those of the parameters that an entry takes."""
    return [name for _, name, _, _ in Formatter().parse(english) if name]


class Sentence(str):
    """English that knows how it was made, so a program may treat it as any other string."""

    key: str = ""
    params: Mapping[str, Any] = {}
    """JSON values. A sentence among them is there as its `nested`."""

    @classmethod
    def of(cls, key: str, /, **values: Any) -> Self:
        """Values that the entry does not name are left out, so that nothing is sent that is not shown."""
        given = {name: values[name] for name in names_in(SENTENCES[key])}
        params = {name: it.nested if isinstance(it, Sentence) else it for name, it in given.items()}
        words = {name: it["message"] if isinstance(it, dict) else it for name, it in params.items()}
        return cls.received(SENTENCES[key].format_map(words), key, params)

    @classmethod
    def received(cls, message: str, key: str | None, params: Mapping[str, Any] | None) -> Self:
        """It keeps the sender's English, since a later server has keys that we lack."""
        sentence = cls(message)
        sentence.key, sentence.params = key or "", params or {}
        return sentence

    @property
    def nested(self) -> dict[str, Any]:
        """As it is sent or stored."""
        return {"key": self.key, "params": dict(self.params), "message": str(self)}
