"""A series: everyone plays the same deal each round, and scores for each rival whom they beat or tie with."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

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


def series_lines(players: Sequence[str], rounds: Sequence[Mapping[str, Result] | None], best: int) -> list[Line]:
    """A round that scores nothing is None. Each player's `best` rounds count, and one that they missed scores 0."""
    points = [None if results is None else round_points(results) for results in rounds]
    lines = []
    for player in players:
        line = Line(player, scores=[None if scored is None else scored.get(player, 0) for scored in points])
        counted = sorted((-score, number) for number, score in enumerate(line.scores, 1) if score is not None)
        line.points = -sum(score for score, _ in counted[:best])
        line.dropped = sorted(number for _, number in counted[best:])
        for results in rounds:
            line.count_win(results.get(player) if results else None)
        lines.append(line)
    return lines
