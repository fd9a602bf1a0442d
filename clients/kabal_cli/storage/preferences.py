"""The settings of the full-screen client."""

import os

from pydantic import Field

from .user_files import UserFile


def _terminal_is_light() -> bool:
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")


class Preferences(UserFile):
    filename = "preferences.json"

    game: str = "easthaven"
    autoplay: bool = True
    four_colour: bool = False
    ascii: bool = False
    light: bool = Field(default_factory=_terminal_is_light)
