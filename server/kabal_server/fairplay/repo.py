"""The SQL of evidence."""

import json

from kabal_protocol.fairplay.evidence import Evidence, Sign
from kabal_server.core.database import Db


async def save_evidence(db: Db, run_id: str, player_id: str, suspicion: int, signs: list[Sign], wall: int) -> None:
    await db.run(
        """INSERT INTO evidence (run_id, player_id, suspicion, signs, examined_wall)
        VALUES (:run, :player, :suspicion, :signs, :wall) ON CONFLICT (run_id)
        DO UPDATE SET suspicion = :suspicion, signs = :signs, examined_wall = :wall""",
        run=run_id,
        player=player_id,
        suspicion=suspicion,
        signs=json.dumps([sign.model_dump(exclude_none=True) for sign in signs], separators=(",", ":")),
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
