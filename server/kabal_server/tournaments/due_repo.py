"""The SQL of which tournaments time may change."""

from typing import Final, NamedTuple

from kabal_server.core.causes_repo import Due
from kabal_server.core.transaction import Snapshot

LIVELY_MS: Final = 600_000
"""A tournament in which nothing has happened for this long is looked at less often."""
_OPEN: Final = "finished_wall IS NULL AND state = 'open'"


class Version(NamedTuple):
    number: int
    finished: bool
    lively: bool


def causes(*, lively_only: bool) -> list[Due]:
    """Of `due_tournaments`."""
    since = f":wall - {LIVELY_MS}" if lively_only else "0"
    return [
        Due("tournaments.due_at", f"touched_wall >= {since}"),
        Due("tournaments.starts_wall", f"starts_wall >= {since} AND {_OPEN}"),
    ]


async def due_tournaments(at: Snapshot, *, lively_only: bool) -> list[str]:
    return await at.db.column(
        f"""SELECT code FROM tournaments WHERE due_at <= :now AND touched_wall >= :since
        UNION SELECT code FROM tournaments WHERE {_OPEN} AND starts_wall <= :wall AND starts_wall >= :since""",
        now=at.now,
        wall=at.wall,
        since=at.wall - LIVELY_MS if lively_only else 0,
    )


async def versions(at: Snapshot, also: list[str]) -> tuple[int, dict[str, Version]]:
    """The time, and those of the tournaments that are under way or have lately changed, and of these."""
    lively = "finished_wall IS NULL AND (due_at = 0 OR touched_wall >= :since)"
    listed = f"SELECT code, version, state = 'finished', {lively} FROM tournaments WHERE"
    rows = await at.db.tuples(f"{listed} {lively} UNION {listed} code IN :also", also=also, since=at.wall - LIVELY_MS)
    return at.now, {code: Version(*version) for code, *version in rows}
