"""A tournament's table: what each player has earned, and the order that it puts them in."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from kabal_engine import Score

Result: TypeAlias = Score | None
"""How a player did on one deal. None if they did not play it, or if their run does not count."""
Cut: TypeAlias = Literal["cards", "lot"]


@dataclass(slots=True)
class Line:
    player: str
    points: int = 0
    wins: int = 0
    """Deals won."""
    win_ms: int = 0
    """The time over those wins."""
    stage: int = 0
    """How far they came in a bracket, from 1. Everyone in a bracket ranks above everyone who is not."""
    streak: int = 0
    """Duels won in a row, in an arena."""
    scores: list[int | None] = field(default_factory=list)
    """The points from each round or duel. None where there are none to give."""
    dropped: list[int] = field(default_factory=list)
    """The numbers of the rounds that are left out of `points`."""
    cards: int = 0
    """Cards home over all rounds of a cup's series."""
    cut: Cut | None = None
    """What put them through a cup's cut, or out, if they were level with someone on its other side."""
    played: bool = True
    """Whether they were dealt cards in a race that counts. Anyone else comes last, and has no place."""

    def count_win(self, result: Result) -> None:
        if result and result.won:
            self.wins += 1
            self.win_ms += result.foundation_ms

    @property
    def order(self) -> tuple[int, ...]:
        """Lower is better, and equal is a tie."""
        merit = (-self.stage, 0, 0, 0) if self.stage else (0, -self.points, -self.wins, self.win_ms)
        return (not self.played, *merit)


def compare(own: Result, rival: Result) -> int:
    """1 if the first ranks higher, -1 if the second does, and 0 for a tie."""
    if own is None or rival is None:
        return (own is not None) - (rival is not None)
    return (own.order < rival.order) - (own.order > rival.order)


def in_order(lines: Iterable[Line]) -> list[tuple[int, Line]]:
    """Best first, each with its rank. Ties share a rank, and keep the order given."""
    table: list[tuple[int, Line]] = []
    for place, line in enumerate(sorted(lines, key=lambda line: line.order), 1):
        table.append((table[-1][0] if table and table[-1][1].order == line.order else place, line))
    return table


def places(lines: Iterable[Line], *, unwon: bool = False) -> dict[str, int | None]:
    """By player, best first. `unwon` leaves first place empty, as for a bracket that ended with no champion."""
    table = in_order(lines)
    sole_leader = unwon and sum(rank == 1 for rank, _ in table) == 1
    return {line.player: max(rank + sole_leader, 1 + unwon) if line.played else None for rank, line in table}
