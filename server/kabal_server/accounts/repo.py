"""The SQL of players, their tokens and their one-use codes."""

from typing import NamedTuple

from kabal_protocol.parts import Player
from kabal_server.core.database import Db

from .former_names_repo import digests_of
from .names import NameKeys


class Token(NamedTuple):
    digest: str
    player_id: str
    created_wall: int


class UsedCode(NamedTuple):
    player_id: str
    purpose: str


async def add_player(db: Db, player: Player, keys: NameKeys, wall: int, now: int, node: str | None) -> None:
    epoch = 1 if node else 0
    await db.insert(
        "players", **dict(player), **keys._asdict(), created_wall=wall, heard_at=now, epoch=epoch, node=node
    )


async def player_by_id(db: Db, player_id: str) -> Player | None:
    return await db.row(Player, "SELECT id, name, bot FROM players WHERE id = :id AND NOT deleted", id=player_id)


async def is_deleted(db: Db, player_id: str) -> bool:
    return await db.exists("SELECT 1 FROM players WHERE id = :id AND deleted", id=player_id)


async def player_by_name(db: Db, keys: NameKeys) -> Player | None:
    return await db.row(Player, "SELECT id, name, bot FROM players WHERE name_key = :key", key=keys.name_key)


async def is_bot(db: Db, player_id: str) -> bool:
    return bool(await db.value("SELECT bot FROM players WHERE id = :id", id=player_id))


async def is_listed(db: Db, player_id: str) -> bool:
    return bool(await db.value("SELECT listed FROM players WHERE id = :id", id=player_id))


async def set_listed(db: Db, player_id: str, *, listed: bool) -> None:
    await db.run("UPDATE players SET listed = :listed WHERE id = :id", id=player_id, listed=listed)


async def all_player_ids(db: Db) -> list[str]:
    return await db.column("SELECT id FROM players ORDER BY id")


async def name_is_taken(db: Db, keys: NameKeys, but_not_by: str) -> bool:
    return await db.exists(
        """SELECT 1 FROM players WHERE (name_key = :name_key OR name_look = :name_look) AND id <> :own
        UNION ALL SELECT 1 FROM former_names WHERE key_digest = :key_digest OR look_digest = :look_digest""",
        own=but_not_by,
        **keys._asdict(),
        **digests_of(keys),
    )


async def set_name(db: Db, player_id: str, name: str, keys: NameKeys) -> Player:
    return await db.only(
        Player,
        """UPDATE players SET name = :name, name_key = :name_key, name_look = :name_look WHERE id = :id
        RETURNING id, name, bot""",
        id=player_id,
        name=name,
        **keys._asdict(),
    )


async def erase_player(db: Db, player_id: str, name: str) -> None:
    await db.run("DELETE FROM tokens WHERE player_id = :id", id=player_id)
    await delete_codes(db, player_id)
    await db.run(
        """UPDATE players SET deleted = TRUE, listed = FALSE, name = :name, name_key = :key, name_look = :key
        WHERE id = :id""",
        id=player_id,
        name=name,
        key=f"deleted {player_id}",  # No name's key holds a space.
    )


async def add_token(db: Db, token: Token) -> None:
    await db.insert("tokens", **token._asdict())


async def token_by_digest(db: Db, digest: str) -> Token | None:
    return await db.row(Token, "SELECT digest, player_id, created_wall FROM tokens WHERE digest = :it", it=digest)


async def tokens_of(db: Db, player_id: str) -> list[Token]:
    return await db.rows(
        Token,
        "SELECT digest, player_id, created_wall FROM tokens WHERE player_id = :id ORDER BY created_wall, digest",
        id=player_id,
    )


async def tokens_of_unbanned(db: Db, players: list[str]) -> list[Token]:
    return await db.rows(
        Token,
        """SELECT tokens.digest, tokens.player_id, tokens.created_wall FROM tokens
        JOIN players ON players.id = tokens.player_id WHERE tokens.player_id IN :players AND NOT players.banned""",
        players=players,
    )


async def delete_tokens(db: Db, digests: list[str]) -> None:
    await db.run("DELETE FROM tokens WHERE digest IN :digests", digests=digests)


async def save_code(db: Db, player_id: str, purpose: str, digest: str, expires_wall: int | None) -> None:
    await db.run(
        """INSERT INTO codes (player_id, purpose, digest, expires_wall) VALUES (:player, :purpose, :digest, :expires)
        ON CONFLICT (player_id, purpose) DO UPDATE SET digest = :digest, expires_wall = :expires""",
        player=player_id,
        purpose=purpose,
        digest=digest,
        expires=expires_wall,
    )


async def has_code(db: Db, player_id: str, purpose: str) -> bool:
    return await db.exists(
        "SELECT 1 FROM codes WHERE player_id = :id AND purpose = :purpose", id=player_id, purpose=purpose
    )


async def use_code(db: Db, digest: str, wall: int) -> UsedCode | None:
    return await db.row(
        UsedCode,
        """DELETE FROM codes WHERE digest = :it AND (expires_wall IS NULL OR expires_wall > :wall)
        RETURNING player_id, purpose""",
        it=digest,
        wall=wall,
    )


async def delete_codes(db: Db, player_id: str) -> None:
    await db.run("DELETE FROM codes WHERE player_id = :id", id=player_id)
