"""Brings a .po file up to date with the sources, and finds what is wrong in it."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po

from kabal_language.po_file import is_translated, is_usable, read_catalogue


def updated(path: Path, template: Catalog) -> Catalog:
    """The template's entries, with the translations that the file has for them. The file need not exist."""
    old = read_catalogue(path, strict=True) if path.exists() else _begun(path.stem)
    new = Catalog(locale=path.stem, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for source in filter(lambda it: it.id, template):
        entry = new[source.id] = source.clone()
        entry.string = ("",) * new.num_plurals if entry.pluralizable else ""
        if (kept := old.get(source.id, source.context)) and kept.pluralizable == entry.pluralizable:
            entry.string, entry.user_comments = kept.string, kept.user_comments
            entry.flags |= kept.flags & {"fuzzy"}
    return new


def _begun(code: str) -> Catalog:
    return Catalog(code, header_comment="# A translation of kabal. See docs/contributing.md.", project="kabal")


def write(path: Path, catalogue: Catalog) -> None:
    """Also the .mo file beside it, which the terminal reads: a .po file takes longer to read than a command may."""
    write_po(text := BytesIO(), catalogue, width=120, sort_by_file=True, include_lineno=False)
    path.write_bytes(text.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(catalogue))


def compiled(catalogue: Catalog) -> bytes:
    usable = Catalog(catalogue.locale, fuzzy=False)
    usable.mime_headers = catalogue.mime_headers
    for entry in filter(is_usable, catalogue):
        usable[entry.id] = entry
    write_mo(content := BytesIO(), usable)
    return content.getvalue()


def untranslated(catalogue: Catalog) -> list[Message]:
    return [entry for entry in catalogue if entry.id and not is_translated(entry)]


def wrong_placeholders(catalogue: Catalog) -> list[Message]:
    return [entry for entry in catalogue if is_translated(entry) and not is_usable(entry)]
