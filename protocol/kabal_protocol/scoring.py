"""The rules by which contests are scored. The server ranks with them, and anyone can check it with them."""

from typing import Final

from kabal_engine import Position, safe_move

RULES: Final = 2
"""The version of the scoring rules. A contest or a tournament keeps the one under which it began.

Version 1 has no free cards, places those who never played, splits a cup's cut by order of entry, plays a tie again
any number of times, and gives a held duel to the rival.
"""


def free_cards(opening: Position, rules: int = RULES) -> int:
    """How many cards safe autoplay takes from the opening table."""
    position = opening
    while rules > 1 and (move := safe_move(position)):
        position = position.after(move)
    return position.table.home
