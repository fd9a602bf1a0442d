"""Ids, codes and secrets."""

import secrets
from hashlib import sha256
from typing import Final

# Without 0, 1, I, L and O, which are misread when a code is passed on by hand.
_CODE_ALPHABET: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_ID_ALPHABET: Final = "0123456789abcdefghjkmnpqrstvwxyz"


def new_id(wall_ms: int) -> str:
    """Ordered by time, so that the rows being written lie together in their index."""
    return _spelled(wall_ms << 45 | secrets.randbits(45))


def first_id_at(wall_ms: int) -> str:
    return _spelled(wall_ms << 45)


def _spelled(number: int) -> str:
    return "".join(_ID_ALPHABET[number >> shift & 31] for shift in range(85, -1, -5))


def new_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(length))


def digest(secret: str) -> str:
    """How a secret is stored. They are long and random, so a slow hash would add nothing."""
    return sha256(secret.encode()).hexdigest()
