"""The SQL of challenges."""

from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import CONTESTS
from kabal_server.core.database import Db


async def challenge_by_code(db: Db, code: str) -> Contest | None:
    # The kind is written out, or the partial index on challenges' codes would not be used.
    return await db.row(Contest, f"{CONTESTS} WHERE kind = 'challenge' AND code = :code", code=code)
