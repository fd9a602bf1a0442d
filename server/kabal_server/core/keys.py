"""The server's own secret keys."""

import hmac
import secrets

from . import repo
from .database import Db


async def server_secret(db: Db, name: str) -> bytes:
    """32 random bytes, made on first use and the same for every node."""
    while (value := await repo.secret(db, name)) is None:
        await repo.offer_secret(db, name, secrets.token_hex(32))
    return bytes.fromhex(value)


async def derived_token(db: Db, *parts: str) -> str:
    """A token that can be given out again, although only its digest is stored."""
    return hmac.new(await server_secret(db, "tokens"), "\n".join(parts).encode(), "sha256").hexdigest()
