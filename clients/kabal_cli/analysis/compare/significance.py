"""How far a count of wins can be trusted."""

from collections.abc import Sequence
from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import Final

RISK: Final = 0.05
"""Of calling luck a difference, and of an interval that misses the true rate."""


def wilson_interval(won: int, played: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf(1 - RISK / 2)
    middle = (won + z * z / 2) / (played + z * z)
    half = z * sqrt(won * (played - won) / played + z * z / 4) / (played + z * z)
    return middle - half if won else 0.0, middle + half if won < played else 1.0


def mcnemar_p(only_first: int, only_second: int) -> float:
    """How often equal bots would split this unevenly the deals that just one of them won. Exact, and two-sided."""
    total = only_first + only_second
    scale = lgamma(total + 1) - total * log(2)
    tail = sum(exp(scale - lgamma(k + 1) - lgamma(total - k + 1)) for k in range(min(only_first, only_second) + 1))
    return min(1.0, 2 * tail)


def holm_adjusted(p_values: Sequence[float]) -> list[float]:
    """Raised so that `RISK` covers all the comparisons together, since each is another chance to be fooled."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, p_values[index] * (len(p_values) - place))
        adjusted[index] = min(1.0, highest)
    return adjusted
