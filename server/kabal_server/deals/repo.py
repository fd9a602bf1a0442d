"""The SQL of the deal pool, and of how many deals each player has taken from it."""

from collections import Counter
from typing import Final

from kabal_engine import GAMES
from kabal_engine.grade import Grade
from kabal_server.core.database import Db, Row

from .dealer import Secret
from .stock import Stock

_UNGRADED: Final = "grade IS NULL AND line IS NOT NULL"
"""Of a contest whose deal is certified. It is the condition of an index."""


async def add_deal(db: Db, stock: Stock, secret: Secret) -> None:
    await db.insert("pool", game=stock.game, by_grade=bool(stock.grade), aside=stock.aside, **secret._asdict())


async def save_grade(db: Db, game: str, seed: str, grade: Grade) -> None:
    """Of a deal that had none, whether it is still in the pool or has been dealt."""
    pooled = "UPDATE pool SET grade = :grade WHERE game = :game AND seed = :seed"
    await db.run(pooled, game=game, seed=seed, grade=grade)
    dealt = f"UPDATE contests SET grade = :grade WHERE seed = :seed AND {_UNGRADED} RETURNING id"
    contests = await db.column(dealt, seed=seed, grade=grade)
    await db.run("UPDATE runs SET contest_grade = :grade WHERE contest_id IN :ids", ids=contests, grade=grade)


async def ungraded_deals(db: Db) -> list[Row]:
    """Those that an earlier release certified, and that can still be played: the dailies, and then the pool."""
    dailies = f"SELECT game, seed FROM contests WHERE day IS NOT NULL AND {_UNGRADED} ORDER BY day DESC"
    pooled = "SELECT game, seed FROM pool WHERE game IN :games AND grade IS NULL"
    return [*await db.all(dailies), *await db.all(pooled, games=list(GAMES))]


async def take_deal(db: Db, stock: Stock, reserve: int) -> Secret | None:
    """None unless more than `reserve` are left."""
    await db.lock(f"pool {stock.game} {stock.grade} {stock.aside}")
    graded = "by_grade = TRUE AND grade = :grade" if stock.grade else "by_grade = FALSE"
    in_stock = f"game = :game AND aside = :aside AND {graded}"
    return await db.row(
        Secret,
        f"""DELETE FROM pool WHERE {in_stock}
        AND seed = (SELECT seed FROM pool WHERE {in_stock} ORDER BY seed LIMIT 1 OFFSET :reserve)
        RETURNING seed, line, grade""",
        **stock._asdict(),
        reserve=reserve,
    )


async def pool_sizes(db: Db) -> dict[str, int]:
    """Of each game's plain stock."""
    sizes = await stock_sizes(db)
    return {game: sizes[Stock(game)] for game in GAMES}


async def stock_sizes(db: Db) -> Counter[Stock]:
    counted = "SELECT game, CASE WHEN by_grade THEN grade END, aside, count(*) FROM pool GROUP BY 1, 2, 3"
    return Counter({Stock(game, grade, bool(aside)): size for game, grade, aside, size in await db.tuples(counted)})


async def least_spent(db: Db, players: list[str]) -> int:
    """The soonest that any of them has their whole allowance of deals again."""
    soonest = "SELECT min(deals_at) FROM players WHERE id IN :players AND house IS NULL"
    return int(await db.value(soonest, players=players) or 0)


async def charge_for_deal(db: Db, players: list[str], now: int, cost_ms: int) -> None:
    await db.run(
        """UPDATE players SET deals_at = CASE WHEN deals_at > :now THEN deals_at ELSE :now END + :cost
        WHERE id IN :players""",
        players=players,
        now=now,
        cost=cost_ms,
    )
