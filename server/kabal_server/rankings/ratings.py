"""Which duels are rated, and the storing of ratings."""

from collections.abc import Sequence

from kabal_protocol.parts import Player
from kabal_server.contests.contest import Contest, ScoredRun
from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS
from kabal_server.core.ids import first_id_at
from kabal_server.core.transaction import Snapshot

from . import repo
from .rating import Rating, after_duel, counts
from .repo import Change, StoredRating


async def may_be_rated(at: Snapshot, pair: Sequence[Player], most_a_day: int) -> bool:
    """Only people, and only a few times a day, so that two accounts cannot farm each other."""
    one, other = pair
    if one.bot or other.bot:
        return False
    return await repo.count_rated_duels(at.db, one.id, other.id, first_id_at(at.wall - at.wall % DAY_MS)) < most_a_day


async def rating_of(db: Db, player_id: str, game: str) -> Rating | None:
    stored = (await repo.ratings_among(db, [player_id], game)).get(player_id)
    return stored.rating if stored else None


async def rate_duel(db: Db, contest: Contest, runs: Sequence[ScoredRun]) -> dict[str, Rating]:
    """The two players' new ratings, or none if the duel is void."""
    players, game = [run.player_id for run in runs], contest.game
    await db.lock(f"ratings {game}")
    stored = await repo.ratings_among(db, players, game)
    turn = 1 + max((it.turn for it in stored.values()), default=0)
    await repo.set_turn(db, contest.id, turn)
    if not counts(runs):
        return {}
    before = [stored[player].rating if player in stored else Rating() for player in players]
    after = after_duel(before, runs)
    await repo.save_changes(db, list(map(change_of, runs, before, after)))
    ratings = dict(zip(players, after, strict=True))
    await repo.save_ratings(db, [StoredRating(player, game, *rating, turn) for player, rating in ratings.items()])
    return ratings


def change_of(run: ScoredRun, before: Rating, after: Rating) -> Change:
    return Change(run.id, before.shown, after.shown, after.provisional)
