"""The last position from which a lost game could still have been won."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..move import Move
from ..position import Position
from ..solver import Solution
from ..table import Table
from .standing import standing


@dataclass(frozen=True)
class LastChance:
    after: int
    """How many moves had been made."""
    table: Table
    winning: tuple[Move, ...]
    played: Move | None
    """What the player did instead. None if the game ended here."""
    then_lost: bool
    """Whether the position after that move was proved lost, rather than merely not won."""


@dataclass(frozen=True)
class Review:
    opening: Solution
    last_chance: LastChance | None
    """None for a game that was won, or in which no win was found."""


def review(
    positions: Sequence[Position],
    moves: Sequence[Move],
    solve: Callable[[Table], Solution],
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> Review:
    """`positions` holds the opening and the position after each move."""
    line = standing(moves)
    solved: dict[int, Solution] = {}

    def solution(step: int) -> Solution:
        if step not in solved:
            on_progress(len(solved), max(len(solved) + 1, len(line).bit_length() + 2))
            solved[step] = solve(positions[line[step][0]].table)
        return solved[step]

    opening = solution(0)
    if positions[-1].table.won or opening.verdict == "unwinnable":
        return Review(opening, None)
    # Whatever comes before a winnable position is winnable, so the line can be halved.
    won, not_won = (0 if opening.verdict == "won" else -1), len(line)
    probe = not_won - 1
    while not_won - won > 1:
        won, not_won = (probe, not_won) if solution(probe).verdict == "won" else (won, probe)
        probe = (won + not_won) // 2
    if won < 0:
        return Review(opening, None)
    after, ended = line[won][1], not_won == len(line)
    lost = not ended and solution(not_won).verdict == "unwinnable"
    chance = LastChance(after, positions[after].table, solved[won].moves, None if ended else moves[after], lost)
    return Review(opening, chance)
