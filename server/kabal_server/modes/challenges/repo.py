"""The SQL of challenges."""

from kabal_protocol.parts import OpenChallenge
from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import CONTESTS
from kabal_server.core.database import Db


async def challenge_by_code(db: Db, code: str) -> Contest | None:
    # The kind is written out, or the partial index on challenges' codes would not be used.
    return await db.row(Contest, f"{CONTESTS} WHERE kind = 'challenge' AND code = :code", code=code)


async def open_challenges_of(db: Db, player_id: str, wall: int, first_run_id: str, most: int) -> list[OpenChallenge]:
    """Newest first, among the player's runs from `first_run_id` on."""
    return await db.rows(
        OpenChallenge,
        """SELECT contests.code, contests.game FROM runs JOIN contests ON contests.id = runs.contest_id
        WHERE runs.player_id = :player AND runs.id >= :first AND contests.kind = 'challenge'
            AND contests.entry_wall > :wall ORDER BY runs.id DESC LIMIT :most""",
        player=player_id,
        first=first_run_id,
        wall=wall,
        most=most,
    )
