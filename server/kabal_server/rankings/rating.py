"""A rating, and what one duel does to two of them."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from kabal_engine.standings import NO_CARDS
from kabal_protocol.parts import Level
from kabal_server.contests.contest import ScoredRun

_MODEL: Final = PlackettLuce()
SETTLED_SIGMA: Final = 6.5
"""About ten duels."""


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        return round(1500 + 40 * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.sigma > SETTLED_SIGMA


MARKS: Final[dict[Level, Rating]] = {"hard": Rating(32.5, 1), "medium": Rating(25, 1), "easy": Rating(17.5, 1)}
"""The house bots' ratings, shown as 1800, 1500 and 1200. They never move, so the bots' ladder cannot drift."""


def counts(runs: Sequence[ScoredRun]) -> bool:
    """Not if only autoplay moved, nor if it was won by a run that is held or struck. Leaving voids nothing."""
    best = min(run.score for run in runs)
    moved = best != NO_CARDS or any(run.moves > run.foundation for run in runs)
    return moved and all(run.status == "ok" for run in runs if run.score == best)


def after_duel(ratings: Sequence[Rating], runs: Sequence[ScoredRun]) -> list[Rating]:
    best = min(run.score for run in runs)
    teams = [[_MODEL.rating(mu=rating.mu, sigma=rating.sigma)] for rating in ratings]
    rated = _MODEL.rate(teams, ranks=[1 if run.score == best else 2 for run in runs])
    return [Rating(player.mu, player.sigma) for (player,) in rated]
