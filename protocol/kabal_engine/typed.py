"""What chats, keyboards and sentences put around a number or a code. The browser's twin is `game/typed.js`."""

import re
from typing import Final

_PLAIN: Final = {
    # The full-width forms, which East Asian keyboards type. NFKC would also turn 1² into 12.
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "‐‑‒–—−"), ord("-")),
    **dict.fromkeys([0, 0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF]),
}
_AROUND: Final = " \"'`*“”„‘’‚«»‹›「」()<>"


def unwrapped(text: str) -> str:
    """Without invisible characters, quotes, brackets or a sentence's last stop, and with single plain spaces."""
    return re.sub(r"\s+", " ", text.translate(_PLAIN)).lstrip(_AROUND).rstrip(_AROUND + ".,;:!?。")
