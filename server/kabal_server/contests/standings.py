"""Putting runs in order."""

from collections.abc import Iterable

from kabal_engine import Score, ranked
from kabal_engine.standings import NO_CARDS
from kabal_protocol.parts import Standing

from .contest import ScoredRun


def score_of(run: Standing | ScoredRun) -> Score:
    """As it ranked when it ended, whatever the rules are now. A struck run comes after all the others."""
    if run.status == "struck":
        return Score(0, -1, 0)
    if isinstance(run, Standing):
        return run.score
    return Score(run.moves, 0, 0) if run.score == NO_CARDS else Score(run.moves, run.foundation, run.foundation_ms)


def in_order(standings: Iterable[Standing]) -> list[Standing]:
    """Best first, each with its rank among these."""
    ordered = []
    for rank, standing in ranked(list(standings), score_of):
        standing.rank = rank
        ordered.append(standing)
    return ordered
