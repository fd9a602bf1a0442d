"""The SQL of tournaments' logs.

Each entry that bears on the table or the news is filed under its subjects, where it replaces any earlier one on the
same topic. So a reader parses only what it asks about, and only what is still in force, however long the log is.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, Final

from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.scoresheet import STRIKES
from kabal_server.core.database import Db, each_made

from .ruling_text import NOT_RULINGS

MOST_RULINGS: Final = 5000
MOST_IN_A_PAGE: Final = 250_000
"""Characters, which a page passes by one entry at most. The start of a large round has half as many."""
ALL, ROUNDS, NEWS, REPLAYS = "all", "rounds", "news", "replays"
"""The subjects that are no id. Under a player's id are their duels, and under a run's or a duel's the rulings on it."""

_LOG: Final = "SELECT entry FROM tournament_log WHERE tournament = :code"
_RULINGS: Final = "tournament_log WHERE tournament = :code AND contest IS NULL"


def _filings(entry: Entry) -> Iterator[tuple[str, str | None]]:
    """Its subjects, each with its topic there. Without a topic it is never replaced."""
    match entry.action:
        case "created" | "set":
            yield ALL, "set"
        case "rules" | "seeded" | "finish":
            yield ALL, entry.action
        case "round_started":
            yield ROUNDS, str(entry.round)
        case "duel_started" | "walkover":
            yield from ((player, None) for player in entry.players)
        case "abort_round" | "void_round" | "replay_round" | "replay_held":
            yield from [(it, "void") for it in entry.contests] or [(ALL, f"void {entry.round}")]
        case "forfeit_held":
            yield entry.run or "", "forfeit"
        case action if action in (*STRIKES, "restore"):
            yield entry.run or "", "organiser" if entry.by else "server"
    if entry.action == "replay_held":
        yield REPLAYS, None
    if entry.run and entry.player:
        yield NEWS, entry.player


async def add_entry(db: Db, entry: Entry, signed: dict[str, Any]) -> None:
    key = {"tournament": entry.tournament, "number": entry.number}
    race = {"contest": entry.contest, "round": entry.round if entry.contest else None}
    await db.insert("tournament_log", **key, **race, action=entry.action, entry=json.dumps(signed))
    filings = [
        {**key, "subject": f"{entry.tournament} {subject}", "topic": topic} for subject, topic in _filings(entry)
    ]
    await db.many(
        "DELETE FROM tournament_subjects WHERE subject = :subject AND topic = :topic",
        [it for it in filings if it["topic"]],
    )
    await db.many(
        """INSERT INTO tournament_subjects (tournament, subject, number, topic)
        VALUES (:tournament, :subject, :number, :topic)""",
        filings,
    )


async def in_force(db: Db, code: str) -> list[Entry]:
    """All that the whole table follows from."""
    return await _filed(db, code, "tournament = :code")


async def about(db: Db, code: str, subjects: Iterable[str], after: int = 0) -> list[Entry]:
    keys = [f"{code} {it}" for it in subjects]
    return await _filed(db, code, "subject IN :keys AND number > :after", keys=keys, after=after)


async def on_runs(db: Db, code: str) -> list[Entry]:
    """The rulings in force on any of its runs."""
    return await _filed(db, code, "tournament = :code AND topic IN ('organiser', 'server', 'forfeit')")


async def starts_of(db: Db, contest_ids: Iterable[str]) -> list[Entry]:
    return await _entries(db, "SELECT entry FROM tournament_log WHERE contest IN :ids", ids=list(contest_ids))


async def with_rulings(
    db: Db, code: str, starts: list[Entry], *more: str, runs: Iterable[str] | None = None
) -> list[Entry]:
    """All that a scoresheet of these races needs, and these further subjects. `runs` narrows it to some of theirs."""
    runs = (run for it in starts for run in it.runs.values()) if runs is None else runs
    rulings = await about(db, code, [ALL, *more, *runs, *(it.contest for it in starts if it.contest)])
    return sorted({it.number: it for it in starts + rulings}.values(), key=lambda it: it.number)


async def latest_rulings(db: Db, code: str, most: int) -> list[Entry]:
    """Oldest first."""
    # With `contest` in the order, PostgreSQL sees that the index by race gives it, and goes through no duels.
    latest = f"SELECT entry FROM {_RULINGS} AND action NOT IN :others ORDER BY contest DESC, number DESC LIMIT :most"
    return (await _entries(db, latest, code=code, others=NOT_RULINGS, most=most))[::-1]


async def last_entry(db: Db, code: str) -> dict[str, Any] | None:
    last = await db.value(f"{_LOG} ORDER BY number DESC LIMIT 1", code=code)
    return json.loads(last) if last else None


async def signed_entries(db: Db, code: str, after: int, most: int) -> list[dict[str, Any]]:
    """A page, which is shorter if its entries are long."""
    span = "FROM tournament_log WHERE tournament = :code AND number > :after ORDER BY number LIMIT :most"
    sizes = await db.column(f"SELECT length(entry) {span}", code=code, after=after, most=most)
    fit = sum(before < MOST_IN_A_PAGE for before in accumulate(sizes[:-1], initial=0))
    return await each_made(json.loads, await db.column(f"SELECT entry {span}", code=code, after=after, most=fit))


async def takes_rulings(db: Db, code: str) -> bool:
    """What the server itself logs about runs is bounded by those, and uses up none of the organisers' rulings."""
    own = ["hold", "strike", "restore", "replay_held", "forfeit_held", "walkover", "finished"]
    spent = f"SELECT 1 FROM {_RULINGS} AND (action NOT IN :own OR entry LIKE :by) LIMIT 1 OFFSET :most"
    return not await db.exists(spent, code=code, own=own, by='%"by": %', most=MOST_RULINGS - 1)


async def log_length(db: Db, code: str) -> int:
    return int(await db.value("SELECT max(number) FROM tournament_log WHERE tournament = :code", code=code))


async def _filed(db: Db, code: str, condition: str, **values: Any) -> list[Entry]:
    # A subquery by key, so that no plan goes through the log.
    filed = f"""SELECT ({_LOG} AND number = filed.number) FROM
        (SELECT DISTINCT number FROM tournament_subjects WHERE {condition}) filed ORDER BY number"""
    return await _entries(db, filed, code=code, **values)


async def _entries(db: Db, sql: str, **values: Any) -> list[Entry]:
    return await each_made(Entry.model_validate_json, await db.column(sql, **values))
