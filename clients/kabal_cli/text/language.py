"""The player's language. English is the source, and is also the key of each translation, as in gettext."""

import locale
import os
import re
import sys
from functools import cache
from gettext import GNUTranslations, NullTranslations

from kabal_language import FOLDER, STAND_INS

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def t(text: str, /, **values: object) -> str:
    """`text` is a literal, so that it can be found for translation."""
    return catalogue().gettext(text).format_map(values)


def tn(one: str, many: str, count: int, /, **values: object) -> str:
    """It fills in `{count}`."""
    return catalogue().ngettext(one, many, count).format(count=count, **values)


def tc(context: str, text: str, /, **values: object) -> str:
    """For English that has two meanings."""
    return catalogue().pgettext(context, text).format_map(values)


def headings(*names: str) -> list[str]:
    """Of a table's columns. Each is a literal."""
    return [catalogue().pgettext("column", name) for name in names]


def translator_credits() -> str:
    """Who or what made the translation. It is empty in English."""
    credits = t("translator-credits")
    return "" if credits == "translator-credits" else credits


def language() -> str:
    """As Babel names it: `en`, or one that has a translation."""
    named = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None)
    return _first_known(f"{os.environ.get('KABAL_LANGUAGE', '')}:{named or _language_of_windows()}")


def decimal(number: float, places: int = 0) -> str:
    """With the language's own marks for thousands and for the decimal point."""
    from babel.numbers import format_decimal

    return format_decimal(number, f"#,##0.{'0' * places}".rstrip("."), locale=language())


def catalogue() -> NullTranslations:
    return _catalogue_of(language())


@cache
def _first_known(wishes: str) -> str:
    known = {code.lower(): code for code in ("en", *(it.stem for it in FOLDER.glob("*.mo")))}
    for wish in wishes.lower().replace("-", "_").split(":"):
        regional = re.split("[.@]", wish)[0]
        general = regional.partition("_")[0]
        for code in (regional, general, STAND_INS.get(general)):
            if code in known:
                return known[code]
    return "en"


@cache
def _language_of_windows() -> str:
    name = ""
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return name


@cache
def _catalogue_of(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    with (FOLDER / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)
