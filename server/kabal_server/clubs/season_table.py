"""A season: each player's best few tournaments, added up."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple


class SeasonLine(NamedTuple):
    rank: int
    player: str
    points: int
    scores: list[int | None]
    dropped: list[int]
    """Places in `scores`."""


def points_by_rank(players_by_rank: Mapping[int, int]) -> dict[int, int]:
    """As in a series, 2 for each player beaten and 1 for each tied with. Taking part earns 1 more."""
    points, beaten = {}, 0
    for rank, players in sorted(players_by_rank.items(), reverse=True):
        points[rank] = 2 * beaten + players
        beaten += players
    return points


def season_table(events: Sequence[Mapping[str, int]], best: int, left: Container[str] = ()) -> list[SeasonLine]:
    """`events` gives each one's points by player. Equal totals share a rank. Of equal scores the later is dropped.

    Those who have `left` rank below all who have not.
    """
    lines = []
    for player in {player for event in events for player in event}:
        played = sorted((-event[player], place) for place, event in enumerate(events) if player in event)
        points, dropped = -sum(it for it, _ in played[:best]), sorted(place for _, place in played[best:])
        lines.append(SeasonLine(0, player, points, [event.get(player) for event in events], dropped))
    lines.sort(key=lambda it: (it.player in left, -it.points, it.player))
    ranks: dict[tuple[bool, int], int] = {}
    return [it._replace(rank=ranks.setdefault((it.player in left, it.points), n)) for n, it in enumerate(lines, 1)]
