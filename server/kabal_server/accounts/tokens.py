"""How players prove who they are: tokens, and the one-use codes that give new ones. Only digests are stored."""

import secrets
from typing import Final, Literal

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.listings import Device
from kabal_protocol.messages import Code, Devices
from kabal_protocol.requests import Hello
from kabal_server.core.ids import clean_code, digest, new_code
from kabal_server.core.transaction import Act
from kabal_server.store import Db

from .names import clean_name
from .players import create_player, derived_token

KEY_LIFETIME_MS: Final = 3_600_000
LINK_LIFETIME_MS: Final = 600_000
_CODE_GROUPS: Final = {"link": 2, "recovery": 6}
_DEVICE_LENGTH: Final = 8


async def identify(act: Act, hello: Hello) -> tuple[str, str]:
    """The id and token of the player who says hello, who may be new."""
    if hello.token is not None:
        player_id = await act.db.value("SELECT player_id FROM tokens WHERE digest = :it", it=digest(hello.token))
        if player_id is None:
            raise Refusal("bad_token", "This server does not know that token. Say hello with a name instead.")
        return player_id, hello.token

    claim = clean_name(hello.name or "") if hello.code is None else clean_code(hello.code)
    token = await derived_token(act.db, "hello", claim, hello.key) if hello.key else secrets.token_hex(32)
    await act.db.lock(f"claim {digest(claim)}")
    repeated = await act.db.one("SELECT player_id, created_wall FROM tokens WHERE digest = :it", it=digest(token))
    if repeated and act.wall < repeated["created_wall"] + KEY_LIFETIME_MS:
        return repeated["player_id"], token
    if repeated:
        token = secrets.token_hex(32)
    player_id = await create_player(act, claim, bot=hello.bot) if hello.code is None else await _redeem(act, claim)
    await act.db.insert("tokens", digest=digest(token), player_id=player_id, created_wall=act.wall)
    return player_id, token


async def make_code(act: Act, player_id: str, purpose: Literal["link", "recovery"]) -> Code:
    code = "-".join(new_code(4) for _ in range(_CODE_GROUPS[purpose]))
    expires = act.wall + LINK_LIFETIME_MS if purpose == "link" else None
    await act.db.run(
        """INSERT INTO codes (player_id, purpose, digest, expires_wall) VALUES (:player, :purpose, :digest, :expires)
        ON CONFLICT (player_id, purpose) DO UPDATE SET digest = :digest, expires_wall = :expires""",
        player=player_id,
        purpose=purpose,
        digest=digest(clean_code(code)),
        expires=expires,
    )
    return Code(purpose=purpose, code=code, expires=expires)


def device_of(token: str) -> str:
    return digest(token)[:_DEVICE_LENGTH]


async def devices_of(db: Db, player_id: str, current: str) -> Devices:
    rows = await db.all("SELECT * FROM tokens WHERE player_id = :id ORDER BY created_wall, digest", id=player_id)
    named = [(row["digest"][:_DEVICE_LENGTH], row["created_wall"]) for row in rows]
    return Devices(devices=[Device(device=name, created=wall, current=name == current) for name, wall in named])


async def revoke(act: Act, player_id: str, current: str, device: str | None) -> Devices:
    others = [it.device for it in (await devices_of(act.db, player_id, current)).devices if not it.current]
    if device is not None and device not in others:
        raise Refusal("bad_code", f"None of your other devices is called {quoted(device)}.")
    await act.db.run(
        f"DELETE FROM tokens WHERE player_id = :id AND substr(digest, 1, {_DEVICE_LENGTH}) IN :devices",
        id=player_id,
        devices=[device] if device else others,
    )
    # A revoked device must not be able to come back with a code that it made.
    await act.db.run("DELETE FROM codes WHERE player_id = :id", id=player_id)
    return await devices_of(act.db, player_id, current)


async def _redeem(act: Act, code: str) -> str:
    used = await act.db.one(
        """DELETE FROM codes WHERE digest = :it AND (expires_wall IS NULL OR expires_wall > :wall)
        RETURNING player_id, purpose""",
        it=digest(code),
        wall=act.wall,
    )
    if used is None:
        raise Refusal("bad_code", "That code is wrong, has been used, or is out of date.")
    if used["purpose"] == "recovery":
        await revoke(act, used["player_id"], current="", device=None)
    return str(used["player_id"])
