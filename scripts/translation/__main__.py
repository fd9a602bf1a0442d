"""Updates every .po file from the sources, and lists what each still lacks."""

import argparse

from babel import Locale, UnknownLocaleError

from kabal_language import FOLDER, translations

from .po_files import untranslated, updated, write, wrong_placeholders
from .sources import not_literal, template


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.translation", description=__doc__)
    parser.add_argument("--new", metavar="CODE", type=_code, help="Also begin a language, such as de or pt_BR.")
    new = parser.parse_args().new
    sentences = template()
    for call in not_literal():
        print(f"Give each sentence a call of its own, as a literal: {call}")
    for path in {*translations().values(), *([FOLDER / f"{new}.po"] if new else [])}:
        write(path, catalogue := updated(path, sentences))
        print(f"{path}: {len(untranslated(catalogue))} of {len(catalogue)} entries are not translated.")
        for entry in wrong_placeholders(catalogue):
            print(f"  The values in braces differ from the English: {entry.string!r}")


def _code(text: str) -> str:
    try:
        return str(Locale.parse(text.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise argparse.ArgumentTypeError(f"{text!r} is not the code of a language") from None


main()
