"""A terminal reports characters, not keys. This finds the key from the character on the usual non-Latin layouts."""

import unicodedata
from typing import Final

_US: Final = ("qwertyuiop", "asdfghjkl", "zxcvbnm./")
# What the same keys give on each layout. A space stands for a key that gives no single character.
_LAYOUTS: Final = {
    "Russian": ("йцукенгшщз", "фывапролд", "ячсмитью."),
    "Ukrainian": ("йцукенгшщз", "фівапролд", "ячсмитью."),
    "Belarusian": ("йцукенгшўз", "фывапролд", "ячсмітью."),
    "Serbian": ("љњертзуиоп", "асдфгхјкл", "ѕџцвбнм.-"),
    "Greek": (";ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ./"),
    "Hebrew": ("/'קראטוןםפ", "שדגכעיחלך", "זסבהנמצץ."),
    "Arabic": ("ضصثقفغعهخح", "شسيبلاتنم", "ئءؤر ىةزظ"),
    "Persian": ("ضصثقفغعهخح", "شسیبلاتنم", "ظطزرذدپ./"),
    "Thai": ("ๆไำพะัีรนย", "ฟหกดเ้่าส", "ผปแอิืทใฝ"),
    "Korean": ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ./"),
}
_KEYS: Final = [dict(zip("".join(rows), "".join(_US), strict=True)) for rows in _LAYOUTS.values()]


class Keyboard:
    """Some layouts put the same character on different keys, so it keeps to those that fit what was typed lately."""

    def __init__(self) -> None:
        self._fitting: list[dict[str, str]] = []

    def us_character(self, typed: str) -> str:
        """What the same key would have given on a US keyboard."""
        small = typed.lower()
        if typed.isdecimal():
            return str(unicodedata.decimal(typed))
        if typed.isascii() and typed.isalpha():
            self._fitting = []
        elif not typed.isascii():
            fitting = [keys for keys in self._fitting if small in keys]
            self._fitting = fitting or [keys for keys in _KEYS if small in keys]
        if typed == " " or not self._fitting or not (key := self._fitting[0].get(small)):
            return "?" if typed == "؟" else typed
        return key.upper() if typed.isupper() else key
