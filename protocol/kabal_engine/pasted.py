"""Text that has been through a chat, or that comes from another solitaire program."""

import re
from typing import Final

_FENCE: Final = re.compile(r"^\s*(?:`{3,}|~{3,})(?:[\w+-]*\s*$)?|`{3}\s*$")
_FENCED_JSON: Final = re.compile(r"(?:`|~~~)(?:json\w?|text|txt|js)?\s*\{", re.IGNORECASE)
_CARD: Final = r"<?(?:10|[a2-9tjqk])[cdhs]>?"
_BOARD_LINE: Final = re.compile(
    rf"\s*(?:(?:free ?cells|fc|foundations?|founds?|talon)\s*:.*|(?::\s*)?{_CARD}(?:\s+{_CARD}){{2,}}\s*)",
    re.IGNORECASE,
)


def without_fence(line: str) -> tuple[str, int]:
    """The line without its Markdown fences, and how many it had."""
    return _FENCE.subn("", line)


def json_in(text: str) -> str | None:
    """The JSON that the text is, or that it holds in a Markdown fence."""
    text = text.strip("\ufeff\x1a\0").strip()
    if not text.startswith(("{", "[")):
        if not (fence := _FENCED_JSON.search(text)):
            return None
        text = text[fence.end() - 1 :]
        text = text[: text.rfind("}") + 1] or text
    # Chats and web pages indent with no-break spaces.
    return re.sub(r"(?m)^[ \u00a0]+", " ", text)


def is_board_line(line: str) -> bool:
    """Whether it is part of a layout of cards, as Freecell Solver and PySolFC write them."""
    return bool(_BOARD_LINE.fullmatch(line))
