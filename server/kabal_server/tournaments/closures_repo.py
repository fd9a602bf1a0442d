"""The SQL of the tournaments and clubs that moderators have closed."""

from typing import NamedTuple

from kabal_server.core.database import Db


class Closure(NamedTuple):
    closed: bool
    reason: str | None
    was_listed: bool
    was_open: bool


async def is_closed(db: Db, code: str) -> bool:
    return await db.exists("SELECT 1 FROM closures WHERE code = :code AND closed", code=code)


async def set_closed(db: Db, code: str, reason: str | None, *, closed: bool) -> None:
    """A change that is taken back before a server has carried it out leaves nothing to do."""
    await db.lock(f"closure {code}")
    await db.run(
        """INSERT INTO closures (code, closed, reason, pending) VALUES (:code, :closed, :reason, :closed)
        ON CONFLICT (code) DO UPDATE SET closed = :closed, reason = :reason, pending = NOT closures.pending
        WHERE closures.closed <> :closed""",
        code=code,
        closed=closed,
        reason=reason,
    )


async def pending_codes(db: Db, most: int) -> list[str]:
    return await db.column("SELECT code FROM closures WHERE pending LIMIT :most", most=most)


async def pending(db: Db, code: str) -> Closure | None:
    await db.lock(f"closure {code}")
    waiting = "SELECT closed, reason, was_listed, was_open FROM closures WHERE code = :code AND pending"
    return await db.row(Closure, waiting, code=code)


async def mark_done(db: Db, code: str, *, was_listed: bool = False, was_open: bool = False) -> None:
    done = "UPDATE closures SET pending = FALSE, was_listed = :listed, was_open = :open WHERE code = :code"
    await db.run(done, code=code, listed=was_listed, open=was_open)


async def club_is_closed(db: Db, code: str) -> bool:
    return await db.exists("SELECT 1 FROM clubs WHERE code = :code AND closed", code=code)
