"""The SQL of the deal pool, and of how many deals each player has taken from it."""

from typing import NamedTuple

from kabal_engine import GAMES
from kabal_engine.grade import Grade
from kabal_server.core.database import Db

from .dealer import Secret
from .stock import Stock


class Ungraded(NamedTuple):
    game: str
    seed: str


async def add_deal(db: Db, stock: Stock, secret: Secret) -> None:
    await db.insert("pool", game=stock.name, seed=secret.seed, line=secret.line)
    if secret.grade:
        await save_grade(db, secret.seed, secret.grade)


def grade_in(table: str) -> str:
    """An expression for the grade of the `seed` in this table's row."""
    return f"(SELECT grade FROM deal_grades WHERE seed_end = substr({table}.seed, 49))"


async def save_grade(db: Db, seed: str, grade: Grade) -> None:
    await db.run(
        """INSERT INTO deal_grades (seed_end, grade) VALUES (:seed_end, :grade)
        ON CONFLICT (seed_end) DO UPDATE SET grade = :grade""",
        seed_end=seed[48:],
        grade=grade,
    )


async def forget_grades(db: Db, contest_ids: list[str]) -> None:
    """Of contests that are about to be deleted. A daily keeps the grade that a later try at it shared."""
    await db.run(
        """DELETE FROM deal_grades WHERE seed_end IN (SELECT substr(seed, 49) FROM contests WHERE id IN :ids
        AND NOT EXISTS (SELECT 1 FROM contests daily WHERE daily.seed = contests.seed AND daily.day IS NOT NULL))""",
        ids=contest_ids,
    )


async def ungraded_deals(db: Db) -> list[Ungraded]:
    """Those that an earlier release certified, and that can still be played: the dailies, and then the pool."""
    dailies = f"SELECT game, seed FROM contests WHERE day IS NOT NULL AND {grade_in('contests')} IS NULL ORDER BY day"
    pooled = f"SELECT game, seed FROM pool WHERE game IN :games AND {grade_in('pool')} IS NULL"
    return [*reversed(await db.rows(Ungraded, dailies)), *await db.rows(Ungraded, pooled, games=list(GAMES))]


async def take_deal(db: Db, stock: Stock, reserve: int) -> Secret | None:
    """None unless more than `reserve` are left."""
    await db.lock(f"pool {stock.name}")
    return await db.row(
        Secret,
        f"""DELETE FROM pool WHERE game = :game
        AND seed = (SELECT seed FROM pool WHERE game = :game ORDER BY seed LIMIT 1 OFFSET :reserve)
        RETURNING seed, line, {grade_in("pool")} AS grade""",
        game=stock.name,
        reserve=reserve,
    )


async def pool_sizes(db: Db) -> dict[str, int]:
    counted = await stock_sizes(db)
    return {game: counted.get(game, 0) for game in GAMES}


async def stock_sizes(db: Db) -> dict[str, int]:
    """By the stock's name."""
    return {row["game"]: row["size"] for row in await db.all("SELECT game, count(*) AS size FROM pool GROUP BY game")}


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
