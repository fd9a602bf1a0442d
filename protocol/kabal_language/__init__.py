"""The translations: one gettext .po file for each language, which serves the browser, the terminal and refusals."""

from pathlib import Path
from typing import Final

FOLDER: Final = Path(__file__).parent
STAND_INS: Final = {"no": "nb", "nn": "nb"}
"""The language that is offered to the readers of one that has no file."""
HAS_A_KEY: Final = "Its context is its key."


def translations(folder: Path = FOLDER) -> dict[str, Path]:
    """The file of each language, by its code, such as `nb` or `pt_BR`. English needs none."""
    return {path.stem: path for path in sorted(folder.glob("*.po"))}
