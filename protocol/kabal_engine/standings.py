"""How far a game came, and which of several came furthest."""

from collections.abc import Callable, Iterable
from typing import Final, NamedTuple, TypeVar

from .card import PACK

T = TypeVar("T")


class Score(NamedTuple):
    moves: int
    foundation: int
    """The most cards that were ever on the foundations."""
    foundation_ms: int
    """When there were first that many."""

    @classmethod
    def of(cls, track: Iterable[tuple[int, int]]) -> "Score":
        """From each move's time and the number of cards on the foundations after it."""
        moves = best = best_ms = 0
        for ms, home in track:
            moves += 1
            if home > best:
                best, best_ms = home, ms
        return cls(moves, best, best_ms)

    def beyond(self, free: int) -> "Score":
        """As it ranks on a deal with so many free cards."""
        return self if self.foundation > free or self.won else Score(self.moves, 0, 0)

    @property
    def won(self) -> bool:
        return self.foundation == len(PACK)

    @property
    def order(self) -> int:
        """Lower is better, and equal is a tie. One integer, so that a database can index it."""
        missing = len(PACK) - self.foundation
        return missing << 56 | self.foundation_ms << 24 | (self.moves if self.won else 0)


NO_CARDS: Final = Score(0, 0, 0).order


def ranked(runs: Iterable[T], score: Callable[[T], Score]) -> list[tuple[int, T]]:
    """Best first, each with its rank. Ties share a rank (1, 2, 2, 4) and keep the order given."""
    standings: list[tuple[int, T]] = []
    for place, run in enumerate(sorted(runs, key=lambda run: score(run).order), 1):
        tied = standings and score(standings[-1][1]).order == score(run).order
        standings.append((standings[-1][0] if tied else place, run))
    return standings
