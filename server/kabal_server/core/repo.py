"""The SQL of the server's secrets, and of the answers kept for repeated requests."""

from typing import NamedTuple

from .database import Db


class KeptAnswer(NamedTuple):
    player_id: str
    request: str
    answer: str


async def secret(db: Db, name: str) -> str | None:
    value: str | None = await db.value("SELECT value FROM secrets WHERE name = :name", name=name)
    return value


async def offer_secret(db: Db, name: str, value: str) -> None:
    """If another node has stored one first, that one stands."""
    await db.run(
        "INSERT INTO secrets (name, value) VALUES (:name, :value) ON CONFLICT DO NOTHING", name=name, value=value
    )


class Kept(NamedTuple):
    answer: str | None
    others: int
    """How many answers the player has kept in all."""


async def kept_answer(db: Db, player_id: str, request: str) -> Kept:
    return await db.only(
        Kept,
        """SELECT (SELECT answer FROM answers WHERE player_id = :player AND request = :request) AS answer,
            (SELECT count(*) FROM answers WHERE player_id = :player) AS others""",
        player=player_id,
        request=request,
    )


async def forget_oldest_answers(db: Db, player_id: str, count: int) -> None:
    await db.run(
        """DELETE FROM answers WHERE player_id = :player AND request IN
        (SELECT request FROM answers WHERE player_id = :player ORDER BY created_at LIMIT :count)""",
        player=player_id,
        count=count,
    )


async def keep_answer(db: Db, player_id: str, request: str, answer: str, now: int) -> None:
    await db.insert("answers", player_id=player_id, request=request, answer=answer, created_at=now)


async def forget_answers_before(db: Db, play_time: int) -> None:
    await db.run("DELETE FROM answers WHERE created_at < :since", since=play_time)


async def forget_answers_of(db: Db, player_id: str) -> None:
    await db.run("DELETE FROM answers WHERE player_id = :player", player=player_id)


async def answers_that_mention(db: Db, text: str) -> list[KeptAnswer]:
    return await db.rows(
        KeptAnswer, "SELECT player_id, request, answer FROM answers WHERE answer LIKE :like", like=f"%{text}%"
    )


async def rewrite_answers(db: Db, answers: list[KeptAnswer]) -> None:
    await db.many(
        "UPDATE answers SET answer = :answer WHERE player_id = :player_id AND request = :request",
        [it._asdict() for it in answers],
    )
