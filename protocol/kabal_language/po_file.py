"""Reads a .po file. Babel is slow to import, so only those who need this should import it."""

import re
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po


def read_catalogue(path: Path, *, strict: bool = False) -> Catalog:
    """A line that cannot be read is reported and passed over, unless `strict`, when it raises PoFileError."""
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=strict)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """An entry's English or its translation, as a list: of one text, or of each plural form."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def is_translated(entry: Message) -> bool:
    return bool(entry.id) and not entry.fuzzy and all(forms_of(entry.string))


def is_usable(entry: Message) -> bool:
    """Whether it is translated, with the English's values in braces. A plural form may say its number in a word."""
    wanted = set().union(*map(_placeholders, forms_of(entry.id)))
    optional = {"{count}"} if entry.pluralizable else set()
    given = map(_placeholders, forms_of(entry.string))
    return is_translated(entry) and all(wanted - optional <= it <= wanted | optional for it in given)


def _placeholders(text: str) -> set[str]:
    """A stray brace counts as one, since it would break the sentence."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))
