"""The SQL of challenges."""

from kabal_protocol.parts import OpenChallenge
from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import CONTESTS
from kabal_server.core.database import Db
from kabal_server.core.ids import first_id_at
from kabal_server.core.transaction import Snapshot

from .challenge import OPEN_MS


async def challenge_by_code(db: Db, code: str) -> Contest | None:
    # The kind is written out, or the partial index on challenges' codes would not be used.
    return await db.row(Contest, f"{CONTESTS} WHERE kind = 'challenge' AND code = :code", code=code)


async def open_challenges_of(at: Snapshot, player_id: str) -> list[OpenChallenge]:
    """The newest few."""
    return await at.db.rows(
        OpenChallenge,
        """SELECT contests.code, contests.game FROM runs JOIN contests ON contests.id = runs.contest_id
        WHERE runs.player_id = :player AND runs.id >= :first AND contests.kind = 'challenge'
            AND contests.entry_wall > :wall ORDER BY runs.id DESC LIMIT 5""",
        player=player_id,
        first=first_id_at(at.wall - OPEN_MS),
        wall=at.wall,
    )
