"""Makes the browser's catalogue of a language from its .po file. The first table waits for only a part of it."""

import json
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Final, NamedTuple

from babel import Locale

from kabal_language import HAS_A_KEY
from kabal_language.po_file import forms_of, is_usable, read_catalogue

_STATIC: Final = "clients/kabal_web/static"
_NOT_FOR_BROWSERS: Final = ("clients/kabal_cli/", "clients/kabal_client/", "server/")


class BrowserCatalogue(NamedTuple):
    first: bytes
    """As `Catalogue` in language.js describes it."""
    rest: bytes
    """The words that only the modules that are loaded on demand use."""


@cache
def catalogue_for_browser(path: Path, on_demand: frozenset[str]) -> BrowserCatalogue:
    """`on_demand` has the addresses of those modules."""
    catalogue = read_catalogue(path)
    words: dict[str, str | list[str]] = {}
    rest: dict[str, str | list[str]] = {}
    keyed: dict[str, str] = {}
    for entry in filter(is_usable, catalogue):
        users = {file.removeprefix(_STATIC) for file, _ in entry.locations if not file.startswith(_NOT_FOR_BROWSERS)}
        if entry.locations and not users:
            continue
        english, forms = forms_of(entry.id)[0], forms_of(entry.string)
        if entry.context and HAS_A_KEY in entry.auto_comments:
            keyed[entry.context] = forms[0]
            continue
        part = rest if users and users <= on_demand else words
        part[f"{entry.context}\x04{english}" if entry.context else english] = forms if entry.pluralizable else forms[0]
    # Intl names a plural form, and gettext numbers it.
    name_of, number_of = Locale.parse(path.stem).plural_form, c2py(catalogue.plural_expr)
    plurals = {name_of(count): number_of(count) for count in range(200)}
    content = {"plurals": plurals, "words": words, "keyed": keyed}
    return BrowserCatalogue(_packed(content), _packed(rest))


def _packed(content: object) -> bytes:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
