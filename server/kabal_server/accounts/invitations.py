"""The invitation that a new player needs on an invitation-only server."""

import re
from typing import Final

from kabal_engine import Refusal
from kabal_protocol.codes import read_code
from kabal_protocol.requests import Hello
from kabal_server.core.ids import new_code
from kabal_server.core.transaction import Transaction

from .restrictions_repo import use_invitation

_AFTER_NAME: Final = re.compile(r"(.*)\+\s*(\w{4}-?\w{4}-?\w{4})\s*", re.ASCII | re.DOTALL)
"""Clients of release 1.0 have no field for an invitation, so they give it as `ada+CODE`."""


def new_invitation_code() -> str:
    return "-".join(new_code(4) for _ in range(3))


def read_invitation(typed: str) -> str:
    return "-".join(re.findall(".{1,4}", read_code(typed)))


def name_and_invitation(hello: Hello) -> tuple[str, str | None]:
    if not hello.invitation and (joined := _AFTER_NAME.fullmatch(hello.name or "")):
        return joined[1], joined[2]
    return hello.name or "", hello.invitation


async def spend_invitation(tx: Transaction, typed: str | None) -> None:
    if not typed:
        raise Refusal.of("invitation_needed")
    code = read_invitation(typed)
    await tx.db.lock(f"invitation {code}")
    if not await use_invitation(tx.db, code, tx.wall):
        raise Refusal.of("invitation_needed.wrong")
