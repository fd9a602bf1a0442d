"""Players and their tokens."""

import hmac
import secrets
from typing import Final

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.requests import Hello

from .act import Act
from .ids import digest, new_id
from .names import clean_name, name_key
from .store import Db

KEY_LIFETIME_MS: Final = 3_600_000


async def identify(act: Act, hello: Hello) -> tuple[str, str]:
    """The id and token of the player who says hello, who may be new."""
    if hello.token is not None:
        player_id = await act.db.value("SELECT player_id FROM tokens WHERE digest = :it", it=digest(hello.token))
        if player_id is None:
            raise Refusal("bad_token", "This server does not know that token. Say hello with a name instead.")
        return player_id, hello.token

    name = clean_name(hello.name or "")
    token = await derived_token(act.db, "hello", name, hello.key) if hello.key else secrets.token_hex(32)
    await act.db.lock(f"name {name_key(name)}")
    repeated = await act.db.one("SELECT player_id, created_wall FROM tokens WHERE digest = :it", it=digest(token))
    if repeated and act.wall < repeated["created_wall"] + KEY_LIFETIME_MS:
        return repeated["player_id"], token
    if repeated:
        token = secrets.token_hex(32)
    player_id = await create_player(act, name, bot=hello.bot)
    await act.db.insert("tokens", digest=digest(token), player_id=player_id, created_wall=act.wall)
    return player_id, token


async def create_player(act: Act, name: str, *, bot: bool) -> str:
    if not await name_is_free(act.db, name):
        raise Refusal("name_taken", f"The name {quoted(name)}, or one that looks like it, is taken. Choose another.")
    player_id = new_id(act.wall)
    await act.db.insert(
        "players",
        id=player_id,
        name=name,
        name_key=name_key(name),
        bot=bot,
        created_wall=act.wall,
        heard_wall=act.wall,
        epoch=0,
    )
    return player_id


async def name_is_free(db: Db, name: str) -> bool:
    await db.lock(f"name {name_key(name)}")
    return not await db.one("SELECT 1 FROM players WHERE name_key = :key", key=name_key(name))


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
