"""Which bots are to play, from the words that name them."""

from pathlib import Path
from typing import Final, NamedTuple

from kabal_engine import Game, Refusal
from kabal_engine.refusal import quoted

HOUSE_LEVELS: Final = ("easy", "medium", "hard")


class Entrant(NamedTuple):
    name: str
    file: str
    """Empty for a house bot."""
    member: str
    """A house bot's level, or the function or class in the file. Empty for whichever has the usual name."""


def read_entrant(text: str) -> Entrant:
    if (level := text.lower()) in HOUSE_LEVELS:
        return Entrant(level, "", level)
    file, colon, member = text.rpartition(":")
    if not (colon and member.isidentifier()):
        file, member = text, ""
    if not Path(file).is_file():
        raise Refusal.of("bad_bot.unknown", text=quoted(file, 200), levels=", ".join(HOUSE_LEVELS))
    return Entrant(text, file, member)


def line_up(game: Game, named: list[Entrant], *, house: bool) -> list[Entrant]:
    """Each bot once. With `house`, the house bots join if none was named."""
    entrants = list(dict.fromkeys(named))
    if house and all(entrant.file for entrant in entrants):
        # With no card hidden, the levels differ only in pace.
        entrants += map(read_entrant, HOUSE_LEVELS if game.face_down or game.stock else HOUSE_LEVELS[-1:])
    return entrants
