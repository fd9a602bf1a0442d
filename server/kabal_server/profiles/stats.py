"""A player's win rates, personal bests and ratings over time."""

from typing import Final

from kabal_engine import GAMES
from kabal_engine.grade import GRADES
from kabal_protocol.parts import Player
from kabal_protocol.stats import GameStats, GradeTotals, RatingPoint, Stats, Totals
from kabal_server.contests.kind import Kinds
from kabal_server.core.database import Db

from . import stats_repo
from .stats_repo import Count, Duel, Win

MOST_DUELS: Final = 197
"""With the last, the highest and the rating before the first, they make at most 200 points."""


async def stats_of(db: Db, kinds: Kinds, player: Player, *, own: bool) -> Stats:
    """Practice is private, as it is in the history."""
    public = kinds.names(lambda kind: kind.public)
    counts = await stats_repo.counts_of(db, public, player.id)
    wins = await stats_repo.best_wins_of(db, public, player.id)

    def totals(game: str, *, practice: bool) -> Totals:
        return _totals(
            [it for it in counts if (it.game, it.practice) == (game, practice)],
            [it for it in wins if (it.game, it.practice) == (game, practice)],
        )

    games = [
        GameStats(
            game=game,
            contests=totals(game, practice=False),
            practice=totals(game, practice=True) if own else None,
            ratings=_points(await stats_repo.rated_duels_of(db, player.id, game, MOST_DUELS)),
        )
        for game in GAMES
    ]
    return Stats(player=player, games=games)


def _totals(counts: list[Count], wins: list[Win]) -> Totals:
    grades = [
        GradeTotals(
            grade=grade,
            played=sum(it.played for it in counts if it.grade == grade),
            won=sum(it.won for it in counts if it.grade == grade),
            fastest=min((it for it in wins if it.grade == grade), key=lambda it: it.ms, default=None),
        )
        for grade in GRADES
    ]
    return Totals(
        played=sum(it.played for it in counts),
        won=sum(it.won for it in counts),
        fastest=min(wins, key=lambda it: it.ms, default=None),
        fewest_moves=min(wins, key=lambda it: it.moves, default=None),
        grades=grades,
    )


def _points(duels: list[Duel]) -> list[RatingPoint]:
    first = [RatingPoint(time=it.started, rating=it.before, provisional=True) for it in duels[:1]]
    return first + [RatingPoint(time=it.closed, rating=it.after, provisional=it.provisional) for it in duels]
