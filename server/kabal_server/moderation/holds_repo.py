"""The SQL of holds: which are new, which are due to end, and which may."""

from typing import Final, NamedTuple

from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS

HOLD_MS: Final = 7 * DAY_MS
_MAY_END: Final = """NOT EXISTS (SELECT 1 FROM runs other
        WHERE other.player_id = runs.player_id AND other.status = 'held' AND other.id <> runs.id)
    AND NOT EXISTS (SELECT 1 FROM cases
        WHERE cases.player_id = runs.player_id AND run_id = runs.id AND kind = 'appeal' AND cases.outcome = 'rejected')
    AND NOT EXISTS (SELECT 1 FROM players WHERE id = runs.player_id AND (banned OR deleted))"""
"""To reject its appeal, or to ban its player, is to have ruled."""


class Hold(NamedTuple):
    run_id: str
    player_id: str
    name: str
    reason: str
    may_end: bool
    tournament: str | None


async def new_holds(db: Db, most: int) -> list[str]:
    return await db.column("SELECT id FROM runs WHERE status = 'held' AND hold_ends_wall IS NULL LIMIT :n", n=most)


async def start_holds(db: Db, run_ids: list[str], ends_wall: int) -> list[Hold]:
    """Not those that another node has started, or that have been ruled on."""
    return await db.rows(
        Hold,
        f"""UPDATE runs SET hold_ends_wall = :ends WHERE id IN :ids AND status = 'held' AND hold_ends_wall IS NULL
        RETURNING id AS run_id, player_id, (SELECT name FROM players WHERE id = runs.player_id) AS name, reason,
            {_MAY_END} AS may_end,
            (SELECT code FROM tournaments
                WHERE code = (SELECT code FROM contests WHERE id = runs.contest_id)) AS tournament""",
        ids=run_ids,
        ends=ends_wall,
    )


async def due_holds(db: Db, wall: int, most: int) -> list[str]:
    due = "SELECT id FROM runs WHERE status = 'held' AND hold_ends_wall <= :wall LIMIT :most"
    return await db.column(due, wall=wall, most=most)


async def put_off(db: Db, run_id: str, wall: int, until: int) -> bool:
    """False if it is not due."""
    return await db.exists(
        """UPDATE runs SET hold_ends_wall = :until
        WHERE id = :id AND status = 'held' AND hold_ends_wall <= :wall RETURNING id""",
        id=run_id,
        wall=wall,
        until=until,
    )


async def end_of(db: Db, run_id: str) -> int | None:
    """When its hold ends by itself, if it is held and may."""
    ending = f"""SELECT coalesce(hold_ends_wall, created_wall + ms + {HOLD_MS}) FROM runs
        WHERE id = :id AND status = 'held' AND {_MAY_END}"""
    ends: int | None = await db.value(ending, id=run_id)
    return ends
