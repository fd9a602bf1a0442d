"""A player's record, history, and results against another."""

from functools import partial

from kabal_engine import GAMES
from kabal_protocol.listings import GameRecord
from kabal_protocol.messages import History, Profile
from kabal_protocol.parts import Player
from kabal_protocol.requests import GetHistory
from kabal_server.contests.kind import Kinds
from kabal_server.core.database import Db
from kabal_server.core.days import day_of
from kabal_server.core.transaction import Snapshot
from kabal_server.rankings.boards import rank_on
from kabal_server.rankings.entries import board_key
from kabal_server.rankings.ratings import rating_of
from kabal_server.rankings.repo import time_on
from kabal_server.rankings.streaks import streak_on

from . import repo
from .stats_repo import Count, counts_of


async def profile_of(at: Snapshot, kinds: Kinds, player: Player, *, with_games: bool = True) -> Profile:
    profile = Profile(player=player, created=await repo.created_wall(at.db, player.id), games=[])
    if with_games:
        counts = await counts_of(at.db, kinds.names(lambda kind: kind.public), player.id)
        profile.games = [await _record(at, kinds, player, game, counts) for game in GAMES]
    return profile


async def history_of(db: Db, kinds: Kinds, player: Player, reader: str, asked: GetHistory, limit: int) -> History:
    past_runs = partial(repo.past_runs, db, kinds, player.id, reader, asked)
    runs = await past_runs(">" if asked.before else "<", asked.before or asked.after or "~", limit)
    if not runs:
        return History(player=player, runs=[], after=None)
    for run in runs:
        if run.date:
            run.board_rank = await rank_on(db, board_key(run.game, "daily", run.date), player.id)
    after = runs[-1].run if await past_runs("<", runs[-1].run, 1) else None
    before = runs[0].run if await past_runs(">", runs[0].run, 1) else None
    return History(player=player, runs=runs, after=after, before=before)


async def _record(at: Snapshot, kinds: Kinds, player: Player, game: str, counts: list[Count]) -> GameRecord:
    public = [it for it in counts if it.game == game and not it.practice]
    races = [it for it in public if kinds.named(it.kind).simultaneous]
    rating = await rating_of(at.db, player.id, game)
    streak, best_streak = await streak_on(at.db, player.id, game, day_of(at.wall))
    return GameRecord(
        game=game,
        fastest_ms=await time_on(at.db, board_key(game, "fastest"), player.id),
        rating=rating.shown if rating else None,
        provisional=rating is None or rating.provisional,
        streak=streak,
        best_streak=best_streak,
        played=sum(it.played for it in public),
        won=sum(it.won for it in public),
        lost=sum(it.lost for it in public),
        races=sum(it.played for it in races),
        first_places=sum(it.first_places for it in races),
    )
