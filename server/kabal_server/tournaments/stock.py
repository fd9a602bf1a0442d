"""How many certified deals to lay aside for the tournaments that are coming or under way."""

from collections import Counter
from typing import Final

from kabal_server.core.transaction import Snapshot

from . import repo

LOOK_AHEAD_MS: Final = 3_600_000
MOST_A_GAME: Final = 2000


async def deals_wanted(at: Snapshot) -> dict[str, int]:
    """By game. An arena gets two duels' worth for every pair, so that its first wave leaves enough for the second."""
    wanted: Counter[str] = Counter()
    for settings, entrants in await repo.demands(at.db, at.wall + LOOK_AHEAD_MS):
        for game in set(settings.games):
            wanted[game] += {"series": min(entrants, 1), "cup": min(entrants, settings.qualifiers)}.get(
                settings.format, entrants
            )
    return {game: min(count, MOST_A_GAME) for game, count in wanted.items()}
