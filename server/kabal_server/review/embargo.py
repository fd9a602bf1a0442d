"""A deal has no review while anyone can still play it for a rank, by whichever route it was reached."""

from datetime import UTC, datetime

from kabal_engine import GAMES, Deal, Game, Refusal
from kabal_server.contests.kind import Kinds
from kabal_server.core.transaction import Snapshot

from . import repo


async def embargo_on(at: Snapshot, kinds: Kinds, game: Game, deal: Deal) -> Refusal | None:
    """The refusal says when the review opens."""
    # A win in Eight Off is also one in its easy form.
    games = [it.id for it in GAMES.values() if (it.columns, it.dealt) == (game.columns, game.dealt)]
    if isinstance(deal, int) and (
        await repo.is_set_for_a_round(at.db, games, deal) or await repo.is_set_for_a_room(at.db, games, deal)
    ):
        return Refusal.of("still_open.review_planned")
    ends = []
    for contest in await repo.open_contests_on(at.db, games, deal, kinds.names(lambda kind: kind.public)):
        ends.append((at.wall + max((contest.limit_at or 0) - at.now, 0), False))
        if not kinds.named(contest.kind).simultaneous and contest.closes_wall:
            ends.append((contest.closes_wall, True))
    if not ends:
        return None
    opens, by_calendar = max(ends)
    next_minute = datetime.fromtimestamp(-(-opens // 60_000) * 60, UTC)
    return Refusal.of(
        "still_open.review_until" if by_calendar else "still_open.review_running",
        date=f"{next_minute:%Y-%m-%d}",
        time=f"{next_minute:%H:%M}",
    )
