"""An arena: duels without pause for a fixed time, in which a streak of wins counts double."""

from collections.abc import Iterator, Sequence, Set
from typing import Final, NamedTuple

from .table import Line, Result, compare

STREAK: Final = 2
"""After so many wins in a row, points are doubled."""
PATIENCE_MS: Final = 15_000
"""After this, a player would rather meet their last rival again than go on waiting."""
BLOCK_PATIENCE_MS: Final = 60_000
"""After this, a block gives way. Otherwise a leader could keep a rival from scoring by blocking them."""


class Waiting(NamedTuple):
    player: str
    place: int
    since: int
    last_rival: str | None


def count_duel(line: Line, own: Result, rival: Result) -> None:
    """A player's duels are counted in the order in which they began."""
    earned = compare(own, rival) + 1 if own and own.foundation else 0
    line.scores.append(points := earned * (2 if line.streak >= STREAK else 1))
    line.points += points
    line.streak = line.streak + 1 if earned == 2 else 0
    line.count_win(own)


def pairs(
    waiting: Sequence[Waiting], now: int, *, others_playing: bool, blocked: Set[frozenset[str]] = frozenset()
) -> Iterator[tuple[Waiting, Waiting]]:
    """Those who have waited longest choose first, and take the nearest in the table. So nobody is passed over twice."""
    free = sorted(waiting, key=lambda it: it.place)
    for chooser in sorted(waiting, key=lambda it: (it.since, it.place)):
        if chooser not in free:
            continue
        willing = [it for it in free if frozenset((it.player, chooser.player)) not in blocked] if blocked else free
        if len(willing) == 1 and now - chooser.since >= BLOCK_PATIENCE_MS:
            willing = free
        at = willing.index(chooser)
        around = willing[max(at - 3, 0) : at] + willing[at + 1 : at + 4]
        near = sorted(around, key=lambda it: abs(it.place - chooser.place))
        fresh = [it for it in near if chooser.last_rival != it.player and it.last_rival != chooser.player]
        hopeless = not others_playing and len(waiting) == 2
        if choices := fresh or (near if hopeless or now - chooser.since >= PATIENCE_MS else []):
            free.remove(chooser)
            free.remove(choices[0])
            yield chooser, choices[0]
