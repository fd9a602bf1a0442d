"""How many certified deals to lay aside for the tournaments that are coming or under way."""

from collections import Counter
from typing import Final

from kabal_server.core.transaction import Snapshot
from kabal_server.deals.stock import Stock

from . import repo

LOOK_AHEAD_MS: Final = 3_600_000
MOST_IN_A_STOCK: Final = 2000


async def deals_wanted(at: Snapshot) -> dict[Stock, int]:
    """An arena gets two duels' worth for every pair, so that its first wave leaves enough for the second."""
    wanted: Counter[Stock] = Counter()
    for settings, entrants in await repo.demands(at.db, at.wall - LOOK_AHEAD_MS, at.wall + LOOK_AHEAD_MS):
        needed = {"series": min(entrants, 1), "cup": min(entrants, settings.qualifiers)}.get(settings.format, entrants)
        for game in set(settings.games):
            wanted[Stock(game, settings.known_grade, aside=True)] += needed
    return {stock: min(count, MOST_IN_A_STOCK) for stock, count in wanted.items()}
