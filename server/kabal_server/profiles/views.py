"""A player's record, history, and results against another."""

from kabal_engine import GAMES
from kabal_protocol.listings import GameRecord
from kabal_protocol.messages import History, Profile, Versus
from kabal_protocol.parts import Player
from kabal_server.contests.kind import Kinds
from kabal_server.core.database import Db
from kabal_server.core.days import day_of
from kabal_server.core.transaction import Snapshot
from kabal_server.rankings.entries import board_key
from kabal_server.rankings.ratings import rating_of
from kabal_server.rankings.repo import time_on
from kabal_server.rankings.streaks import streak_of

from . import repo


async def profile_of(at: Snapshot, kinds: Kinds, player: Player) -> Profile:
    games = [await _record(at, kinds, player, game) for game in GAMES]
    return Profile(player=player, created=await repo.created_wall(at.db, player.id), games=games)


async def history_of(db: Db, kinds: Kinds, player: Player, after: str | None, limit: int, *, own: bool) -> History:
    runs = await repo.past_runs(db, kinds, player.id, after, limit + 1, own=own)
    return History(player=player, runs=runs[:limit], after=runs[limit - 1].run if len(runs) > limit else None)


async def versus(db: Db, player: Player, rival: Player) -> Versus:
    return Versus(player=player, rival=rival, games=await repo.tallies(db, player.id, rival.id))


async def _record(at: Snapshot, kinds: Kinds, player: Player, game: str) -> GameRecord:
    rating, streak = await rating_of(at.db, player.id, game), await streak_of(at.db, player.id, game)
    return GameRecord(
        game=game,
        fastest_ms=await time_on(at.db, board_key(game, "fastest"), player.id),
        rating=rating.shown if rating else None,
        provisional=rating is None or rating.provisional,
        streak=streak.current(day_of(at.wall)),
        best_streak=streak.best,
        **(await repo.totals_of(at.db, kinds, player.id, game))._asdict(),
    )
