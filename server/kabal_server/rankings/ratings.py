"""Which duels are rated, and the storing of ratings."""

from collections.abc import Sequence
from typing import Final

from kabal_protocol.parts import Player
from kabal_server.core.days import DAY_MS
from kabal_server.core.ids import first_id_at
from kabal_server.core.transaction import Act
from kabal_server.store import Db, Row

from .rating import Rating, after_duel, counts

SAVE_RATING: Final = """
    INSERT INTO ratings (player_id, game, mu, sigma, turn) VALUES (:player, :game, :mu, :sigma, :turn)
    ON CONFLICT (player_id, game) DO UPDATE SET mu = :mu, sigma = :sigma, turn = :turn"""
SAVE_CHANGE: Final = """
    UPDATE runs SET rating_before = :rating_before, rating_after = :rating_after, provisional = :provisional
    WHERE id = :id"""


async def may_be_rated(act: Act, pair: Sequence[Player]) -> bool:
    """Only people, and only a few times a day, so that two accounts cannot farm each other."""
    one, other = pair
    if one.bot or other.bot:
        return False
    today = await act.db.value(
        """SELECT count(*) FROM runs mine JOIN contests ON contests.id = mine.contest_id
        JOIN runs theirs ON theirs.contest_id = mine.contest_id AND theirs.player_id = :other
        WHERE mine.player_id = :one AND mine.id >= :first AND rated""",
        one=one.id,
        other=other.id,
        first=first_id_at(act.wall - act.wall % DAY_MS),
    )
    return bool(today < act.settings.rated_duels_per_day)


async def rating_of(db: Db, player_id: str, game: str) -> Rating:
    row = await db.one("SELECT mu, sigma FROM ratings WHERE player_id = :id AND game = :game", id=player_id, game=game)
    return Rating(**row) if row else Rating()


async def rate_duel(db: Db, contest_id: str, game: str, runs: Sequence[Row]) -> dict[str, Rating]:
    """The two players' new ratings, or none if the duel is void."""
    players = [run["player_id"] for run in runs]
    await db.lock(f"ratings {game}")
    rows = await db.all("SELECT * FROM ratings WHERE player_id IN :ids AND game = :game", ids=players, game=game)
    turn = 1 + max((row["turn"] for row in rows), default=0)
    await db.run("UPDATE contests SET turn = :turn WHERE id = :id", id=contest_id, turn=turn)
    if not counts(runs):
        return {}
    known = {row["player_id"]: Rating(row["mu"], row["sigma"]) for row in rows}
    before = [known.get(player, Rating()) for player in players]
    after = after_duel(before, runs)
    await db.many(SAVE_CHANGE, list(map(change_of, runs, before, after)))
    ratings = dict(zip(players, after, strict=True))
    await db.many(
        SAVE_RATING, [{"player": who, "game": game, "turn": turn, **it._asdict()} for who, it in ratings.items()]
    )
    return ratings


def change_of(run: Row, before: Rating, after: Rating) -> Row:
    return {
        "id": run["id"],
        "rating_before": before.shown,
        "rating_after": after.shown,
        "provisional": after.provisional,
    }
