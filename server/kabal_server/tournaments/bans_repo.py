"""The SQL of what bans have taken from players in tournaments."""

from typing import Final, NamedTuple

from kabal_protocol.tournaments.parts import EntryStatus
from kabal_server.core.database import Db

_BACK: Final = "EXISTS (SELECT 1 FROM players WHERE id = ban_losses.player_id AND NOT banned AND NOT deleted)"


class Loss(NamedTuple):
    tournament: str
    status: EntryStatus | None
    organiser: bool


async def note_losses(db: Db, player_id: str, codes: list[str]) -> None:
    """Before they are taken out. It notes nothing unless they are banned."""
    await db.run(
        """INSERT INTO ban_losses (player_id, tournament, status, organiser)
        SELECT player_id, tournament, status, organiser FROM tournament_members
        WHERE player_id = :id AND tournament IN :codes AND EXISTS (SELECT 1 FROM players WHERE id = :id AND banned)
        ON CONFLICT DO NOTHING""",
        id=player_id,
        codes=codes,
    )


async def no_longer_banned(db: Db, most: int) -> list[str]:
    return await db.column(f"SELECT DISTINCT player_id FROM ban_losses WHERE {_BACK} LIMIT :most", most=most)


async def take_losses(db: Db, player_id: str) -> list[Loss]:
    """None if they have been banned again."""
    taken = f"DELETE FROM ban_losses WHERE player_id = :id AND {_BACK} RETURNING tournament, status, organiser"
    return await db.rows(Loss, taken, id=player_id)
