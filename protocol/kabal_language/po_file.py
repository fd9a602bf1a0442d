"""Reads a .po file. Babel is slow to import, so only those who need this should import it."""

from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """An entry's English or its translation, as a list: of one text, or of each plural form."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def is_translated(entry: Message) -> bool:
    return bool(entry.id) and not entry.fuzzy and all(forms_of(entry.string))
