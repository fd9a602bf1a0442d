"""How players prove who they are: tokens, and the one-use codes that give new ones. Only digests are stored."""

import secrets
from typing import Final, Literal, NamedTuple

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.codes import read_code
from kabal_protocol.listings import Device
from kabal_protocol.messages import Code, Devices
from kabal_protocol.parts import Player
from kabal_protocol.requests import Hello
from kabal_server.core.database import Db
from kabal_server.core.ids import digest, new_code
from kabal_server.core.keys import derived_token
from kabal_server.core.routing import Caller
from kabal_server.core.transaction import Transaction

from . import repo
from .invitations import spend_invitation
from .name_policy import check_new_name
from .names import clean_name
from .players import create_player

KEY_LIFETIME_MS: Final = 3_600_000
RECOVERY_KEY_LIFETIME_MS: Final = 30 * 86_400_000
"""Longer, because a recovery code whose welcome was lost leaves no other way into the account."""
LINK_LIFETIME_MS: Final = 600_000
_CODE_GROUPS: Final = {"link": 2, "recovery": 6}
_GROUP_LENGTH: Final = 4
_DEVICE_LENGTH: Final = 8


class Identity(NamedTuple):
    player_id: str
    token: str
    new: Player | None = None
    """The player, if this `hello` has made them."""


async def identify(tx: Transaction, hello: Hello, node: str | None, *, invitation_only: bool) -> Identity:
    """Who says hello. A new player is made with their session on `node`."""
    if hello.token is not None:
        if (known := await repo.token_by_digest(tx.db, digest(hello.token))) is None:
            raise Refusal.of("bad_token")
        return Identity(known.player_id, hello.token)

    claim = clean_name(hello.name or "") if hello.code is None else read_code(hello.code)
    token = secrets.token_hex(32)
    if hello.key:
        keyed = await derived_token(tx.db, "hello", claim, hello.key)
        await tx.db.lock(f"claim {digest(claim)}")
        recovers = hello.code is not None and len(claim) == _CODE_GROUPS["recovery"] * _GROUP_LENGTH
        if not (repeated := await repo.token_by_digest(tx.db, digest(keyed))):
            token = keyed
        elif tx.wall < repeated.created_wall + (RECOVERY_KEY_LIFETIME_MS if recovers else KEY_LIFETIME_MS):
            return Identity(repeated.player_id, keyed)
    if hello.code is None:
        if invitation_only:
            await spend_invitation(tx, hello.invitation)
        await check_new_name(tx.db, claim, bot=hello.bot)
        player_id = await create_player(tx, claim, bot=hello.bot, node=node)
    else:
        player_id = await _redeem(tx, claim)
    await grant(tx, player_id, token)
    return Identity(player_id, token, Player(id=player_id, name=claim, bot=hello.bot) if hello.code is None else None)


async def grant(tx: Transaction, player_id: str, token: str) -> None:
    await repo.add_token(tx.db, repo.Token(digest(token), player_id, tx.wall))


async def make_code(tx: Transaction, player_id: str, purpose: Literal["link", "recovery"]) -> Code:
    code = "-".join(new_code(_GROUP_LENGTH) for _ in range(_CODE_GROUPS[purpose]))
    expires = tx.wall + LINK_LIFETIME_MS if purpose == "link" else None
    await repo.save_code(tx.db, player_id, purpose, digest(read_code(code)), expires)
    return Code(purpose=purpose, code=code, expires=expires)


def device_of(token: str) -> str:
    return digest(token)[:_DEVICE_LENGTH]


async def signed_in_devices(db: Db, players: list[str]) -> set[tuple[str, str]]:
    """Each as its player's id and its name."""
    return {(it.player_id, it.digest[:_DEVICE_LENGTH]) for it in await repo.tokens_of_unbanned(db, players)}


async def check_signed_in(db: Db, caller: Caller) -> None:
    """A session that only looks has no epoch to lose, so its token is checked afresh."""
    await db.lock(caller.player_id)
    await check_token(db, caller)


async def check_token(db: Db, caller: Caller) -> None:
    """A ban leaves a token good for the account's own data alone."""
    tokens = await (
        repo.tokens_of(db, caller.player_id) if caller.account_only else repo.tokens_of_unbanned(db, [caller.player_id])
    )
    if caller.device not in {it.digest[:_DEVICE_LENGTH] for it in tokens}:
        raise Refusal.of("bad_token")


async def devices_of(db: Db, player_id: str, current: str) -> Devices:
    named = [(token.digest[:_DEVICE_LENGTH], token.created_wall) for token in await repo.tokens_of(db, player_id)]
    return Devices(
        devices=[Device(device=name, created=wall, current=name == current) for name, wall in named],
        has_recovery_code=await repo.has_code(db, player_id, "recovery"),
    )


async def revoke(db: Db, player_id: str, current: str, device: str | None) -> Devices:
    """One other device's token, or with None all of them."""
    tokens = await repo.tokens_of(db, player_id)
    others = [token.digest for token in tokens if token.digest[:_DEVICE_LENGTH] != current]
    revoked = [it for it in others if device in (None, it[:_DEVICE_LENGTH])]
    if device is not None and not revoked:
        raise Refusal.of("bad_code.device", device=quoted(device))
    await repo.delete_tokens(db, revoked)
    # A revoked device must not be able to come back with a code that it made.
    await repo.delete_codes(db, player_id)
    return await devices_of(db, player_id, current)


async def sign_out(db: Db, player_id: str, device: str) -> None:
    """The codes stay, for they are the way back."""
    tokens = await repo.tokens_of(db, player_id)
    await repo.delete_tokens(db, [it.digest for it in tokens if it.digest[:_DEVICE_LENGTH] == device])


async def _redeem(tx: Transaction, code: str) -> str:
    if (used := await repo.use_code(tx.db, digest(code), tx.wall)) is None:
        raise Refusal.of("bad_code.wrong")
    if used.purpose == "recovery":
        await revoke(tx.db, used.player_id, current="", device=None)
    return used.player_id
