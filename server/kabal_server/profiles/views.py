"""A player's record, history, and results against another."""

from kabal_engine import GAMES
from kabal_protocol.listings import GameRecord, PastRun, Tally
from kabal_protocol.messages import History, Profile, Versus
from kabal_protocol.parts import Player
from kabal_server.contests.results import rating_change
from kabal_server.contests.views import FINISH_COLUMNS
from kabal_server.core.days import day_of
from kabal_server.rankings.entries import board_key
from kabal_server.rankings.rating import Rating
from kabal_server.rankings.streaks import streak_of
from kabal_server.store import Db


async def profile_of(db: Db, player: Player, wall: int) -> Profile:
    created = await db.value("SELECT created_wall FROM players WHERE id = :id", id=player.id)
    return Profile(player=player, created=created, games=[await _record(db, player, game, wall) for game in GAMES])


async def history_of(db: Db, player: Player, after: str | None, limit: int, *, own: bool) -> History:
    rows = await db.all(
        f"""SELECT {FINISH_COLUMNS}, game, kind, runs.day AS date, runs.created_wall AS started,
            closed_wall IS NOT NULL AS closed, CASE WHEN :own AND kind = 'challenge' THEN code END AS code
        FROM runs JOIN players ON players.id = player_id JOIN contests ON contests.id = contest_id
        WHERE player_id = :id AND runs.id < :after AND outcome IS NOT NULL AND (:own OR kind <> 'practice')
        ORDER BY runs.id DESC LIMIT :limit""",
        id=player.id,
        own=own,
        after=after or "~",
        limit=limit + 1,
    )
    runs = [PastRun(**row, rating=rating_change(row)) for row in rows[:limit]]
    return History(player=player, runs=runs, after=runs[-1].run if len(rows) > limit else None)


async def versus(db: Db, player: Player, rival: Player) -> Versus:
    rows = await db.all(
        """SELECT game, count(*) FILTER (WHERE mine.rank < theirs.rank) AS wins,
            count(*) FILTER (WHERE mine.rank = theirs.rank) AS draws,
            count(*) FILTER (WHERE mine.rank > theirs.rank) AS losses
        FROM runs mine JOIN contests ON contests.id = mine.contest_id
        JOIN runs theirs ON theirs.contest_id = mine.contest_id AND theirs.player_id = :rival
        WHERE mine.player_id = :player AND mine.id <> theirs.id AND mine.rank IS NOT NULL
            AND mine.moves + theirs.moves > 0 AND mine.status <> 'struck' AND theirs.status <> 'struck'
        GROUP BY game ORDER BY game""",
        player=player.id,
        rival=rival.id,
    )
    return Versus(player=player, rival=rival, games=[Tally(**row) for row in rows])


async def _record(db: Db, player: Player, game: str, wall: int) -> GameRecord:
    (totals,) = await db.all(
        """SELECT count(*) AS played, count(*) FILTER (WHERE outcome = 'won' AND status = 'ok') AS won,
            count(*) FILTER (WHERE outcome <> 'won') AS lost, count(*) FILTER (WHERE kind = 'race') AS races,
            count(*) FILTER (WHERE kind = 'race' AND rank = 1 AND status = 'ok' AND foundation > 0) AS first_places
        FROM runs JOIN contests ON contests.id = contest_id
        WHERE player_id = :id AND game = :game AND kind <> 'practice' AND outcome IS NOT NULL""",
        id=player.id,
        game=game,
    )
    fastest = await db.value(
        "SELECT ms FROM entries JOIN runs ON runs.id = run_id WHERE board = :board AND entries.player_id = :id",
        board=board_key(game, "fastest"),
        id=player.id,
    )
    rated = await db.one(
        "SELECT mu, sigma FROM ratings WHERE player_id = :id AND game = :game", id=player.id, game=game
    )
    rating, streak = Rating(**rated or {}), await streak_of(db, player.id, game)
    return GameRecord(
        game=game,
        fastest_ms=fastest,
        rating=rating.shown if rated else None,
        provisional=rating.provisional,
        streak=streak.current(day_of(wall)),
        best_streak=streak.best,
        **totals,
    )
