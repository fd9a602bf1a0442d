"""What this device is called, whichever account is using it."""

import hashlib
import secrets
from typing import ClassVar

from kabal_engine import Refusal

from .user_files import UserFile, filed_under


class Installation(UserFile):
    filename: ClassVar[str] = "installation.json"

    secret: str = ""


def installation_for(server: str) -> str | None:
    """Each server is told another name. None if the file is damaged or cannot be saved, which stops nobody playing."""
    try:
        if not (secret := Installation.load().secret):
            with Installation.edit() as kept:
                secret = kept.secret = kept.secret or secrets.token_hex(16)
    except Refusal:
        return None
    return hashlib.sha256(f"{secret} {filed_under(server)}".encode(errors="replace")).hexdigest()[:32]
