"""Putting runs in order."""

from collections.abc import Iterable

from kabal_engine import Score, ranked
from kabal_protocol.parts import Standing

from .contest import ScoredRun


def score_of(run: Standing | ScoredRun) -> Score:
    """A struck run comes after all the others."""
    return Score(0, -1, 0) if run.status == "struck" else Score(run.moves, run.foundation, run.foundation_ms)


def in_order(standings: Iterable[Standing]) -> list[Standing]:
    """Best first, each with its rank among these."""
    ordered = []
    for rank, standing in ranked(list(standings), score_of):
        standing.rank = rank
        ordered.append(standing)
    return ordered
