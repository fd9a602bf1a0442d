"""Which duels are rated, and the storing of ratings."""

from collections.abc import Mapping, Sequence
from typing import Final

from kabal_protocol.parts import Level, Player
from kabal_server.contests.contest import Contest, ScoredRun
from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS
from kabal_server.core.ids import first_id_at
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Snapshot

from . import repo
from .rating import MARKS, Rating, after_duel, counts
from .repo import Change, StoredRating

FRESH_MS: Final = 7 * DAY_MS
FEW_RIVALS: Final = 5
RUNS_LOOKED_AT: Final = 500


async def may_be_rated(at: Snapshot, pair: Sequence[Player], settings: ServerSettings) -> bool:
    """Two people or two bots, and only within limits that keep two accounts from farming each other."""
    if pair[0].bot != pair[1].bot:
        return False
    older, newer = sorted(player.id for player in pair)
    if pair[0].bot and await repo.house_levels(at.db, [older, newer]):
        return True
    today = await repo.count_rated_duels(at.db, older, newer, first_id_at(at.wall - at.wall % DAY_MS))
    if today >= settings.rated_duels_per_day:
        return False
    lead = await repo.lead_over(at.db, newer, older, RUNS_LOOKED_AT)
    return abs(lead) < settings.rated_wins_over_fresh or not await _is_fresh(at, older if lead > 0 else newer)


async def _is_fresh(at: Snapshot, player_id: str) -> bool:
    """An id begins with the time at which it was made."""
    young = player_id >= first_id_at(at.wall - FRESH_MS)
    return young or await repo.count_rated_rivals(at.db, player_id, RUNS_LOOKED_AT) < FEW_RIVALS


async def rating_of(db: Db, player_id: str, game: str) -> Rating | None:
    stored = (await repo.ratings_among(db, [player_id], game)).get(player_id)
    return stored.rating if stored else None


async def rate_duel(db: Db, contest: Contest, runs: Sequence[ScoredRun]) -> dict[str, Rating]:
    """The ratings that have moved: none if the duel is void, and never a house bot's."""
    players, game = [run.player_id for run in runs], contest.game
    await db.lock(f"ratings {game}")
    stored, turn = await repo.ratings_among(db, players, game), await repo.take_turn(db, contest.id, game)
    changes, ratings = apply_duel(runs, stored, await repo.house_levels(db, players))
    await repo.save_changes(db, changes)
    await repo.save_ratings(db, [StoredRating(player, game, *rating, turn) for player, rating in ratings.items()])
    return ratings


def apply_duel(
    runs: Sequence[ScoredRun], stored: Mapping[str, StoredRating], house: Mapping[str, Level]
) -> tuple[list[Change], dict[str, Rating]]:
    """What it does to each run's player, and the ratings that move, which are none if it is void."""

    def rating(player: str) -> Rating:
        return MARKS[house[player]] if player in house else stored[player].rating if player in stored else Rating()

    before = {run.player_id: rating(run.player_id) for run in runs}
    priors = [Change(it.id, *before[it.player_id], getattr(stored.get(it.player_id), "turn", 0)) for it in runs]
    if not counts(runs):
        return priors, {}
    rated = zip(before, after_duel(list(before.values()), runs), strict=True)
    moved = {player: after for player, after in rated if player not in house}
    after = before | moved
    changes = [
        prior._replace(rating_before=old.shown, rating_after=new.shown, provisional=new.provisional)
        for prior, old, new in zip(priors, before.values(), after.values(), strict=True)
    ]
    return changes, moved
