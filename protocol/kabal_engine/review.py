"""Looking back at a game: where the time went, and where a lost game could still have been won."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from .move import Move
from .position import Position
from .solver import Solution
from .table import Table

MILESTONES: Final = (13, 26, 39, 52)


@dataclass(frozen=True)
class Timing:
    longest: list[tuple[int, int]]
    """The number of each of the slowest moves, and the milliseconds before it."""
    milestones: list[tuple[int, int]]
    """Cards on the foundations, and when there were first that many."""
    undone_ms: int
    """Spent on moves that were taken back, and on taking them back."""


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


def timing(positions: Sequence[Position], moves: Sequence[Move], times: Sequence[int]) -> Timing:
    pauses = {number: now - before for number, (before, now) in enumerate(pairwise([0, *times]), 1)}
    homes = [position.table.home for position in positions[1:]]
    reached = ((cards, homes.index(cards)) for cards in MILESTONES if cards in homes)
    kept = {made for made, _ in _standing(moves)}
    return Timing(
        longest=sorted(pauses.items(), key=lambda pause: -pause[1])[:5],
        milestones=[(cards, times[index]) for cards, index in reached],
        undone_ms=sum(ms for number, ms in pauses.items() if number not in kept),
    )


def review(
    positions: Sequence[Position],
    moves: Sequence[Move],
    solve: Callable[[Table], Solution],
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> Review:
    """`positions` holds the opening and the position after each move."""
    line = _standing(moves)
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


def _standing(moves: Sequence[Move]) -> list[tuple[int, int]]:
    """The positions on the way to the last one: after which move each was first reached, and last stood on."""
    line = [(0, 0)]
    for number, move in enumerate(moves, 1):
        if move.kind in ("undo", "restart"):
            del line[-1 if move.kind == "undo" else 1 :]
            line[-1] = (line[-1][0], number)
        else:
            line.append((number, number))
    return line
