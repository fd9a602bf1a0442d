"""The SQL of tournaments' logs."""

import json
from typing import Any, Final

from kabal_protocol.tournaments.log import Entry
from kabal_server.core.database import Db, each_made

_LOG: Final = "SELECT entry FROM tournament_log WHERE tournament = :code"


async def last_entry(db: Db, code: str) -> dict[str, Any] | None:
    last = await db.value(f"{_LOG} ORDER BY number DESC LIMIT 1", code=code)
    return json.loads(last) if last else None


async def add_entry(db: Db, entry: Entry, signed: dict[str, Any]) -> None:
    await db.insert(
        "tournament_log",
        tournament=entry.tournament,
        number=entry.number,
        action=entry.action,
        contest=entry.contest,
        entry=json.dumps(signed),
    )


async def log_of(db: Db, code: str, only_contests: list[str] | None = None) -> list[Entry]:
    """With `only_contests`, the starts of other races are left out."""
    if only_contests is None:
        texts = await db.column(f"{_LOG} ORDER BY number", code=code)
    else:
        some = """SELECT entry, number FROM tournament_log WHERE tournament = :code AND contest IS NULL
            UNION ALL SELECT entry, number FROM tournament_log WHERE tournament = :code AND contest IN :ids
            ORDER BY number"""
        texts = await db.column(some, code=code, ids=only_contests)
    return await each_made(Entry.model_validate_json, texts)


async def signed_entries(db: Db, code: str, after: int, most: int) -> list[dict[str, Any]]:
    page = f"{_LOG} AND number > :after ORDER BY number LIMIT :most"
    return [json.loads(text) for text in await db.column(page, code=code, after=after, most=most)]


async def count_rulings(db: Db, code: str) -> int:
    counted = "SELECT count(*) FROM tournament_log WHERE tournament = :code AND contest IS NULL"
    return int(await db.value(counted, code=code))


async def log_length(db: Db, code: str) -> int:
    return int(await db.value("SELECT max(number) FROM tournament_log WHERE tournament = :code", code=code))
