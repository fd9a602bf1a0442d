"""Codes and ids as people pass them on. The browser's twin is `game/typed.js`."""

import re
from typing import Final
from urllib.parse import unquote

from kabal_engine.typed import unwrapped

_IN_LINK: Final = re.compile(
    r"/(?:room|challenge|watch|replays?|tournament|join|projector|invitation|club|t|j|c|i)/([^/?#&)\]> ]+)",
    re.IGNORECASE,
)
_IN_COMMAND: Final = re.compile(r"(?:^| )(?:--join|--status|kabal (?:watch|replay|account \w+))[ =]([^- ][^ ]*)")
_LABEL: Final = re.compile(r"^(?:(?:room|challenge|code):? )+|^#", re.IGNORECASE)
_SERVER: Final = re.compile(r"--server[ =]([^ ]+)|(https?://[^/# ]+)(?:/?#/|/[tjci]/)")


def bare_code(typed: str) -> str:
    """The code or id within a link, a command or quotes, in the letter case that it had."""
    text = unwrapped(unquote(typed))
    found = _IN_LINK.search(text) or _IN_COMMAND.search(text)
    return unwrapped(found[1] if found else _LABEL.sub("", text))


def read_code(typed: str) -> str:
    """The code of a room, a challenge or an account, as the server keeps it."""
    return re.sub("[- ]", "", bare_code(typed)).upper()


def server_in(typed: str) -> str | None:
    """The server that a pasted link or command names."""
    found = _SERVER.search(unwrapped(unquote(typed)))
    return (found[1] or found[2]) if found else None
