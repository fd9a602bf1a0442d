"""A ghost's track: when the number of cards on a run's foundations changed, and to what."""

from itertools import groupby
from typing import Final, TypeAlias

from .contest import LoggedMove

Track: TypeAlias = list[tuple[int, int]]
MOST_POINTS: Final = 100


def track_of(log: list[LoggedMove]) -> Track:
    return thinned([(next(moves).ms, home) for home, moves in groupby(log, lambda move: move.home)])


def thinned(track: Track) -> Track:
    """One that went up and down many times keeps only its new bests, which are what it is ranked by."""
    if len(track) <= MOST_POINTS:
        return track
    bests: Track = []
    for ms, home in track:
        if not bests or home > bests[-1][1]:
            bests.append((ms, home))
    return bests
