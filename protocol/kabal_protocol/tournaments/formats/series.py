"""A series: everyone plays the same deal each round, and scores for each rival whom they beat or tie with."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence

from .table import Line, Result


def round_points(results: Mapping[str, Result]) -> dict[str, int]:
    """Given every entrant's result: 2 points for each entrant ranked below, and 1 for each who ties."""
    orders = sorted(result.order for result in results.values() if result)

    def points(result: Result) -> int:
        if result is None:
            return 0
        better, not_worse = bisect_left(orders, result.order), bisect_right(orders, result.order)
        return 2 * (len(results) - not_worse) + (not_worse - better - 1)

    return {player: points(result) for player, result in results.items()}


def count_rounds(lines: Iterable[Line], rounds: Sequence[Mapping[str, Result] | None], best: int) -> None:
    """A round that scores nothing, or is in the lines already, is None.

    Each player's `best` rounds count, and one that they missed scores 0.
    """
    new = [(index, round_points(results)) for index, results in enumerate(rounds) if results is not None]
    for line in lines:
        line.scores += [None] * (len(rounds) - len(line.scores))
        for index, points in new:
            line.scores[index] = points.get(line.player, 0)
        counted = sorted((-score, number) for number, score in enumerate(line.scores, 1) if score is not None)
        line.points = -sum(score for score, _ in counted[:best])
        line.dropped = sorted(number for _, number in counted[best:])
