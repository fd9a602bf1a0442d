"""Which of a game's moves still stand, once its undos and restarts have been counted."""

from collections.abc import Sequence

from ..move import Move


def takes_back(move: Move) -> bool:
    return move.kind in ("undo", "restart")


def standing(moves: Sequence[Move]) -> list[tuple[int, int]]:
    """The positions on the way to the last one: after which move each was first reached, and last stood on."""
    line = [(0, 0)]
    for number, move in enumerate(moves, 1):
        if takes_back(move):
            del line[-1 if move.kind == "undo" else 1 :]
            line[-1] = (line[-1][0], number)
        else:
            line.append((number, number))
    return line
