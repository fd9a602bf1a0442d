"""Making players, finding them, and their names."""

import hmac
import secrets

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.parts import Player
from kabal_server.core.ids import new_id
from kabal_server.core.transaction import Act
from kabal_server.store import Db

from .names import ANONYMOUS, clean_name, name_keys


async def create_player(act: Act, name: str, *, bot: bool) -> str:
    await _check_free(act.db, name)
    player_id = new_id(act.wall)
    await act.db.insert(
        "players",
        id=player_id,
        name=name,
        bot=bot,
        created_wall=act.wall,
        heard_at=act.now,
        epoch=0,
        **name_keys(name),
    )
    return player_id


async def rename(db: Db, player_id: str, typed: str) -> Player:
    name = clean_name(typed)
    await _check_free(db, name, player_id)
    (row,) = await db.all(
        """UPDATE players SET name = :name, name_key = :name_key, name_look = :name_look WHERE id = :id
        RETURNING id, name, bot""",
        id=player_id,
        name=name,
        **name_keys(name),
    )
    return Player(**row)


async def find_player(db: Db, id_or_name: str) -> Player:
    row = await db.one("SELECT id, name, bot FROM players WHERE id = :id AND NOT deleted", id=id_or_name)
    row = row or await db.one(
        "SELECT id, name, bot FROM players WHERE name_key = :key", key=name_keys(id_or_name)["name_key"]
    )
    if row is None:
        raise Refusal("unknown_player", f"There is no player called {quoted(id_or_name)}.")
    return Player(**row)


async def name_is_free(db: Db, name: str, for_player: str = "") -> bool:
    keys = name_keys(name)
    await db.lock(*(f"name {key}" for key in keys.values()))
    like = "SELECT 1 FROM players WHERE (name_key = :name_key OR name_look = :name_look) AND id <> :own"
    return set(keys.values()).isdisjoint(name_keys(ANONYMOUS).values()) and not await db.one(
        like, own=for_player, **keys
    )


async def _check_free(db: Db, name: str, for_player: str = "") -> None:
    if not await name_is_free(db, name, for_player):
        raise Refusal("name_taken", f"The name {quoted(name)}, or one that looks like it, is taken. Choose another.")


async def server_secret(db: Db, name: str) -> bytes:
    """32 random bytes, made on first use and the same for every node."""
    find = "SELECT value FROM secrets WHERE name = :name"
    if (value := await db.value(find, name=name)) is None:
        await db.run(
            "INSERT INTO secrets (name, value) VALUES (:name, :value) ON CONFLICT DO NOTHING",
            name=name,
            value=secrets.token_hex(32),
        )
        value = await db.value(find, name=name)
    return bytes.fromhex(value)


async def derived_token(db: Db, *parts: str) -> str:
    """A token that can be given out again, although only its digest is stored."""
    return hmac.new(await server_secret(db, "tokens"), "\n".join(parts).encode(), "sha256").hexdigest()
