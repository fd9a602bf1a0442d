"""Signing JSON objects with Ed25519, and checking them. `docs/fair-play.md` has the format."""

import json
from collections.abc import Mapping
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from kabal_engine import Refusal


class BadReplay(Refusal):
    """A replay or a log that can be read, but is not true."""


class SigningKey:
    def __init__(self, secret: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(secret)
        self.key = self._private.public_key().public_bytes_raw().hex()

    def signed(self, domain: bytes, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The fields with `key` and `signature`. `domain` keeps one kind of object from passing as another."""
        keyed = {**fields, "key": self.key}
        return {**keyed, "signature": self._private.sign(_signed_bytes(domain, keyed)).hex()}


def signed_by(domain: bytes, fields: Mapping[str, Any]) -> str:
    """The key whose signature the fields bear. Raises Refusal."""
    try:
        key, signature = bytes.fromhex(fields["key"]), fields["signature"]
        if bytes.fromhex(signature).hex() != signature:
            raise ValueError(signature)
        covered = {name: value for name, value in fields.items() if name != "signature"}
        Ed25519PublicKey.from_public_bytes(key).verify(bytes.fromhex(signature), _signed_bytes(domain, covered))
    except (KeyError, TypeError, ValueError, RecursionError):
        raise BadReplay.of("bad_signature.malformed") from None
    except InvalidSignature:
        raise BadReplay.of("bad_signature.changed") from None
    return key.hex()


def _signed_bytes(domain: bytes, fields: Mapping[str, Any]) -> bytes:
    """Every value, known to this release or not, and nothing of how the file is laid out."""
    return domain + json.dumps(fields, sort_keys=True, separators=(",", ":")).encode()
