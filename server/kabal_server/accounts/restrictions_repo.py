"""The SQL of what restricts accounts: bans, locked names, barred words, blocks and invitations."""

from typing import Final

from kabal_protocol.moderation.parts import Ban, Invitation
from kabal_protocol.parts import Player
from kabal_server.core.database import Db

_INVITATIONS: Final = "SELECT code, note, uses, used, expires_wall AS expires FROM invitations"
_STILL_WORKS: Final = "NOT withdrawn AND used < uses AND expires_wall > :wall"


async def ban_of(db: Db, player_id: str) -> Ban | None:
    banned = "SELECT ban_until_wall AS until, ban_reason AS reason FROM players WHERE id = :id AND banned"
    return await db.row(Ban, banned, id=player_id)


async def set_ban(db: Db, player_id: str, ban: Ban | None) -> None:
    await db.run(
        "UPDATE players SET banned = :banned, ban_until_wall = :until, ban_reason = :reason WHERE id = :id",
        id=player_id,
        banned=ban is not None,
        until=ban.until if ban else None,
        reason=ban.reason if ban else None,
    )


async def bans_ended(db: Db, wall: int, most: int) -> list[str]:
    ended = "SELECT id FROM players WHERE ban_until_wall <= :wall AND NOT deleted LIMIT :most"
    return await db.column(ended, wall=wall, most=most)


async def name_is_locked(db: Db, player_id: str) -> bool:
    return await db.exists("SELECT 1 FROM players WHERE id = :id AND name_locked", id=player_id)


async def set_name_locked(db: Db, player_id: str, *, locked: bool) -> None:
    await db.run("UPDATE players SET name_locked = :locked WHERE id = :id", id=player_id, locked=locked)


async def barred_words(db: Db) -> list[str]:
    return await db.column("SELECT word FROM barred_words ORDER BY word")


async def is_barred(db: Db, word: str) -> bool:
    return await db.exists("SELECT 1 FROM barred_words WHERE word = :word", word=word)


async def set_barred(db: Db, word: str, *, barred: bool) -> None:
    await db.run("DELETE FROM barred_words WHERE word = :word", word=word)
    if barred:
        await db.insert("barred_words", word=word)


async def blocked_by(db: Db, player_id: str) -> list[Player]:
    return await db.rows(
        Player,
        """SELECT players.id, players.name, players.bot FROM blocks JOIN players ON players.id = blocks.blocked_id
        WHERE blocks.player_id = :id ORDER BY players.name_key""",
        id=player_id,
    )


async def set_blocked(db: Db, player_id: str, other_id: str, *, blocked: bool) -> None:
    await db.run("DELETE FROM blocks WHERE player_id = :id AND blocked_id = :other", id=player_id, other=other_id)
    if blocked:
        await db.insert("blocks", player_id=player_id, blocked_id=other_id)


async def blocked_pairs(db: Db, players: list[str]) -> set[frozenset[str]]:
    """The pairs among these players in which either has blocked the other."""
    rows = await db.all("SELECT player_id, blocked_id FROM blocks WHERE player_id IN :players", players=players)
    present = set(players)
    return {frozenset((row["player_id"], row["blocked_id"])) for row in rows if row["blocked_id"] in present}


async def erase_restrictions(db: Db, player_id: str) -> None:
    """A ban stays on record."""
    await db.run("DELETE FROM blocks WHERE player_id = :id OR blocked_id = :id", id=player_id)
    await set_name_locked(db, player_id, locked=False)


async def add_invitation(db: Db, code: str, note: str | None, uses: int, expires_wall: int) -> None:
    """It starts out withdrawn."""
    await db.insert("invitations", code=code, note=note, uses=uses, used=0, expires_wall=expires_wall, withdrawn=True)


async def invitation_by_code(db: Db, code: str) -> Invitation | None:
    return await db.row(Invitation, f"{_INVITATIONS} WHERE code = :code", code=code)


async def working_invitations(db: Db, wall: int) -> list[Invitation]:
    return await db.rows(Invitation, f"{_INVITATIONS} WHERE {_STILL_WORKS} ORDER BY expires_wall DESC, code", wall=wall)


async def is_withdrawn(db: Db, code: str) -> bool:
    return await db.exists("SELECT 1 FROM invitations WHERE code = :code AND withdrawn", code=code)


async def set_withdrawn(db: Db, code: str, *, withdrawn: bool) -> None:
    await db.run("UPDATE invitations SET withdrawn = :withdrawn WHERE code = :code", code=code, withdrawn=withdrawn)


async def use_invitation(db: Db, code: str, wall: int) -> bool:
    return await db.exists(
        f"UPDATE invitations SET used = used + 1 WHERE code = :code AND {_STILL_WORKS} RETURNING code",
        code=code,
        wall=wall,
    )
