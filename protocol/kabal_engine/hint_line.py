"""A hint's moves, remembered. Advice worked out afresh after each of them could lead back to where it began."""

from typing import NamedTuple

from .move import Move
from .position import Position


class HintLine(NamedTuple):
    start: Position
    moves: tuple[Move, ...]

    def rest_from(self, now: Position) -> tuple[Move, ...]:
        """What is left of the line. Nothing, if the player has strayed from it or come to its end."""
        position, table = self.start.seen(), now.table.seen()
        for done, move in enumerate(self.moves):
            if position.table == table:
                return self.moves[done:]
            if not position.allows(move):
                break
            position = position.after(move)
        return ()
