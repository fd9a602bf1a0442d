"""Where a game's time went."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from ..move import Move
from ..position import Position
from .standing import standing

MILESTONES: Final = (13, 26, 39, 52)


@dataclass(frozen=True)
class Timing:
    longest: list[tuple[int, int]]
    """The number of each of the slowest moves, and the milliseconds before it."""
    milestones: list[tuple[int, int]]
    """Cards on the foundations, and when there were first that many."""
    undone_ms: int
    """Spent on moves that were taken back, and on taking them back."""


def timing(positions: Sequence[Position], moves: Sequence[Move], times: Sequence[int]) -> Timing:
    pauses = {number: now - before for number, (before, now) in enumerate(pairwise([0, *times]), 1)}
    homes = [position.table.home for position in positions[1:]]
    reached = ((cards, homes.index(cards)) for cards in MILESTONES if cards in homes)
    kept = {made for made, _ in standing(moves)}
    return Timing(
        longest=sorted(pauses.items(), key=lambda pause: -pause[1])[:5],
        milestones=[(cards, times[index]) for cards, index in reached],
        undone_ms=sum(ms for number, ms in pauses.items() if number not in kept),
    )
