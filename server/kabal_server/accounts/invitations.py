"""The invitation that a new player needs on an invitation-only server."""

import re

from kabal_engine import Refusal
from kabal_protocol.codes import read_code
from kabal_server.core.ids import new_code
from kabal_server.core.transaction import Transaction

from .restrictions_repo import use_invitation


def new_invitation_code() -> str:
    return "-".join(new_code(4) for _ in range(3))


def read_invitation(typed: str) -> str:
    return "-".join(re.findall(".{1,4}", read_code(typed)))


async def spend_invitation(tx: Transaction, typed: str | None) -> None:
    if not typed:
        raise Refusal.of("invitation_needed")
    code = read_invitation(typed)
    await tx.db.lock(f"invitation {code}")
    if not await use_invitation(tx.db, code, tx.wall):
        raise Refusal.of("invitation_needed.wrong")
