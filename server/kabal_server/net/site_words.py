"""Makes the browser's catalogue of a language from its .po file."""

import json
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Final

from babel import Locale

from kabal_language import HAS_A_KEY, SENT_BY_SERVER
from kabal_language.po_file import forms_of, is_usable, read_catalogue
from kabal_protocol.fairplay.sentences import SIGN_SENTENCES

_NOT_FOR_BROWSERS: Final = ("clients/kabal_cli/", "clients/kabal_client/")


@cache
def catalogue_for_browser(path: Path) -> bytes:
    """`words` has each translation by its English, as gettext keys it, and `keyed` those of refusals and signs."""
    catalogue = read_catalogue(path)
    words: dict[str, str | list[str]] = {}
    keyed: dict[str, str] = {}
    sent: list[str] = []
    for entry in filter(is_usable, catalogue):
        if entry.locations and all(file.startswith(_NOT_FOR_BROWSERS) for file, _ in entry.locations):
            continue
        english, forms = forms_of(entry.id)[0], forms_of(entry.string)
        if entry.context and HAS_A_KEY in entry.auto_comments:
            keyed[entry.context] = forms[0]
            continue
        words[f"{entry.context}\x04{english}" if entry.context else english] = forms if entry.pluralizable else forms[0]
        if SENT_BY_SERVER in entry.auto_comments and "{" in english:
            sent.append(english)
    # Intl names a plural form, and gettext numbers it.
    name_of, number_of = Locale.parse(path.stem).plural_form, c2py(catalogue.plural_expr)
    plurals = {name_of(count): number_of(count) for count in range(200)}
    content = {"plurals": plurals, "words": words, "keyed": keyed, "sent": sent, "signs": SIGN_SENTENCES}
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
