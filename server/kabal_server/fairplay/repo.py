"""The SQL of evidence."""

import json
from typing import Final, NamedTuple

from pydantic_core import to_json

from kabal_protocol.fairplay.evidence import Evidence, Sign
from kabal_server.contests.contest import Run
from kabal_server.core.database import Db

from .detector.case import Burst

MOST_BURSTS: Final = 200
_OWN_RUNS: Final = "SELECT id FROM runs WHERE player_id = :player"


class NamedRun(NamedTuple):
    run: str
    name: str


class Origin(NamedTuple):
    run_id: str
    mark: str
    source: str
    """`address` or `device`."""


async def save_evidence(db: Db, run_id: str, player_id: str, suspicion: int, signs: list[Sign], wall: int) -> None:
    await db.run(
        """INSERT INTO evidence (run_id, player_id, suspicion, signs, examined_wall)
        VALUES (:run, :player, :suspicion, :signs, :wall) ON CONFLICT (run_id)
        DO UPDATE SET suspicion = :suspicion, signs = :signs, examined_wall = :wall""",
        run=run_id,
        player=player_id,
        suspicion=suspicion,
        signs=to_json(signs, exclude_none=True).decode(),
        wall=wall,
    )


async def evidence_of(db: Db, run_ids: list[str]) -> dict[str, Evidence]:
    """By run. There is none for practice, for a deleted account, or for a run that has yet to be examined."""
    found = await db.rows(
        _evidence,
        """SELECT evidence.run_id, evidence.suspicion, evidence.signs, logs.moves FROM evidence
        JOIN logs ON logs.run_id = evidence.run_id WHERE evidence.run_id IN :runs""",
        runs=run_ids,
    )
    return {evidence.run: evidence for evidence in found}


def _evidence(run_id: str, suspicion: int, signs: str, moves: str) -> Evidence:
    times = [ms for _, ms, _ in json.loads(moves)]
    return Evidence(run=run_id, suspicion=suspicion, signs=json.loads(signs), move_ms=times)


async def forget_player(db: Db, player_id: str) -> None:
    await db.run("DELETE FROM evidence WHERE player_id = :player", player=player_id)
    for table in ("unexamined", "bursts", "run_origins"):
        await db.run(f"DELETE FROM {table} WHERE run_id IN ({_OWN_RUNS})", player=player_id)


async def add_unexamined(db: Db, run: Run, due_at: int) -> bool:
    """False if its account has been deleted."""
    return await db.exists(
        """INSERT INTO unexamined (run_id, due_at)
        SELECT :run, :due FROM players WHERE id = :player AND NOT deleted RETURNING run_id""",
        run=run.id,
        player=run.player_id,
        due=due_at,
    )


async def due_for_examination(db: Db, now: int, most: int) -> list[str]:
    due = "SELECT run_id FROM unexamined WHERE due_at <= :now ORDER BY due_at LIMIT :most"
    return await db.column(due, now=now, most=most)


async def claim_unexamined(db: Db, run_ids: list[str], now: int, until: int) -> list[str]:
    """Those that no other node has taken meanwhile."""
    claim = "UPDATE unexamined SET due_at = :until WHERE run_id IN :runs AND due_at <= :now RETURNING run_id"
    return await db.column(claim, runs=run_ids, now=now, until=until)


async def take_unexamined(db: Db, run_id: str) -> bool:
    """False if it has been examined, or its account deleted."""
    return await db.exists("DELETE FROM unexamined WHERE run_id = :run RETURNING run_id", run=run_id)


async def add_bursts(db: Db, bursts: list[tuple[str, Burst]]) -> None:
    await db.many(
        """INSERT INTO bursts (run_id, seq, since_ms, dropped) VALUES (:run, :seq, :since_ms, :dropped)
        ON CONFLICT DO NOTHING""",
        [{"run": run_id, **burst._asdict()} for run_id, burst in bursts],
    )


async def bursts_of(db: Db, run_id: str) -> list[Burst]:
    listed = "SELECT seq, since_ms, dropped FROM bursts WHERE run_id = :run ORDER BY seq LIMIT :most"
    return await db.rows(Burst, listed, run=run_id, most=MOST_BURSTS)


async def add_origins(db: Db, origins: list[Origin]) -> None:
    await db.many(
        "INSERT INTO run_origins (run_id, mark, source) VALUES (:run_id, :mark, :source) ON CONFLICT DO NOTHING",
        [origin._asdict() for origin in origins],
    )


async def of_existing_players(db: Db, run_ids: list[str]) -> set[str]:
    kept = """SELECT runs.id FROM runs JOIN players ON players.id = runs.player_id
        WHERE runs.id IN :runs AND NOT players.deleted"""
    return set(await db.column(kept, runs=run_ids))


async def earlier_attempts(db: Db, run_id: str, starts_at: int) -> dict[str, int]:
    """By source, how many runs of the same contest began before this one where it was shown."""
    rows = await db.all(
        """SELECT own.source, count(DISTINCT runs.id) AS attempts FROM run_origins own
        JOIN run_origins other ON other.mark = own.mark JOIN runs ON runs.id = other.run_id
        WHERE own.run_id = :run AND runs.starts_at < :start GROUP BY own.source""",
        run=run_id,
        start=starts_at,
    )
    return {row["source"]: row["attempts"] for row in rows}


async def forget_origins(db: Db, closed_before_wall: int) -> None:
    await db.run(
        """DELETE FROM run_origins WHERE (SELECT contests.closed_wall FROM runs
        JOIN contests ON contests.id = runs.contest_id WHERE runs.id = run_origins.run_id) < :wall""",
        wall=closed_before_wall,
    )


async def latest_judged_runs(db: Db, least_home: int, most: int) -> list[NamedRun]:
    """People's runs, but for their practice."""
    return await db.rows(
        NamedRun,
        """SELECT runs.id AS run, players.name FROM runs
        JOIN players ON players.id = runs.player_id JOIN contests ON contests.id = runs.contest_id
        WHERE runs.foundation >= :home AND contests.kind <> 'practice' AND NOT players.bot AND NOT players.deleted
        ORDER BY runs.id DESC LIMIT :most""",
        home=least_home,
        most=most,
    )
