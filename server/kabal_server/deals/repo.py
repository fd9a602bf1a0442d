"""The SQL of the deal pool, and of how many deals each player has taken from it."""

from kabal_engine import GAMES
from kabal_engine.grade import Grade
from kabal_server.core.database import Db

from .dealer import Secret


def aside(game: str) -> str:
    """What stands for the game in the deals that are laid aside for tournaments, so that no crowd can take them."""
    return f"{game}/tournaments"


async def add_deal(db: Db, game: str, secret: Secret) -> None:
    await db.insert("pool", game=game, seed=secret.seed, line=secret.line)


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


async def take_deal(db: Db, game: str, reserve: int) -> Secret | None:
    """None unless more than `reserve` are left."""
    await db.lock(f"pool {game}")
    return await db.row(
        Secret,
        """DELETE FROM pool WHERE game = :game
        AND seed = (SELECT seed FROM pool WHERE game = :game ORDER BY seed LIMIT 1 OFFSET :reserve)
        RETURNING seed, line""",
        game=game,
        reserve=reserve,
    )


async def pool_sizes(db: Db) -> dict[str, int]:
    counted = await stock_sizes(db)
    return {game: counted.get(game, 0) for game in GAMES}


async def stock_sizes(db: Db) -> dict[str, int]:
    """With what is laid aside."""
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
