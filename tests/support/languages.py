"""A made-up translation, in which any English that is left over stands out."""

import re
import string

from kabal_language.po_file import forms_of
from scripts.translation.po_files import updated, write
from scripts.translation.sources import template

LETTERS = "абцдефгхийклмнопярстувшжыз"
CYRILLIC = str.maketrans(string.ascii_letters, LETTERS + LETTERS.upper())


def disguised(english):
    return "".join(it if it.startswith("{") else it.translate(CYRILLIC) for it in re.split(r"(\{.*?\})", english))


def write_pseudo_russian(folder):
    """Russian has three plural forms, which end in ①, ② and ③ here, and `Intl` writes its dates in Cyrillic too."""
    catalogue = updated(folder / "ru.po", template())
    for entry in filter(lambda it: it.id, catalogue):
        text = disguised(forms_of(entry.id)[-1])
        entry.string = tuple(text + mark for mark in "①②③") if entry.pluralizable else text
    write(folder / "ru.po", catalogue)
    return folder
