"""A season: each player's best few tournaments, added up."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple


class SeasonLine(NamedTuple):
    rank: int
    player: str
    points: int


def points_by_rank(players_by_rank: Mapping[int, int]) -> dict[int, int]:
    """As in a series, 2 for each player beaten and 1 for each tied with. Taking part earns 1 more."""
    points, beaten = {}, 0
    for rank, players in sorted(players_by_rank.items(), reverse=True):
        points[rank] = 2 * beaten + players
        beaten += players
    return points


def points_by_event(
    events: Sequence[str], placings: Sequence[Sequence[Any]], members: Container[str]
) -> list[dict[str, int]]:
    """Each event's points by member, given every player's event, id and rank."""
    ranks: dict[str, dict[str, int]] = {event: {} for event in events}
    for event, player, rank in placings:
        ranks[event][player] = rank
    worth = {event: points_by_rank(Counter(ranks[event].values())) for event in events}
    return [{it: worth[event][rank] for it, rank in ranks[event].items() if it in members} for event in events]


def season_table(events: Sequence[Mapping[str, int]], best: int, left: Container[str] = ()) -> list[SeasonLine]:
    """`events` gives each one's points by player. Equal totals share a rank.

    Those who have `left` rank below all who have not.
    """
    scores = defaultdict(list)
    for event in events:
        for player, points in event.items():
            scores[player].append(points)
    lines = [SeasonLine(0, player, sum(sorted(points, reverse=True)[:best])) for player, points in scores.items()]
    lines.sort(key=lambda it: (it.player in left, -it.points, it.player))
    ranks: dict[tuple[bool, int], int] = {}
    return [it._replace(rank=ranks.setdefault((it.player in left, it.points), n)) for n, it in enumerate(lines, 1)]


def dropped_from(scores: Sequence[int | None], best: int) -> list[int]:
    """The places of the scores that do not count. Of equal ones the later is dropped."""
    played = sorted((-points, place) for place, points in enumerate(scores) if points is not None)
    return sorted(place for _, place in played[best:])
