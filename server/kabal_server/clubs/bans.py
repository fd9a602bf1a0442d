"""What a ban does in a club. It is all undone when the ban ends, however that comes about."""

from typing import Final

from kabal_engine import Refusal
from kabal_server.core.days import DAY_MS
from kabal_server.core.transaction import Transaction

from . import repo
from .club import PRESENT, BeforeBan, Member, successor_among
from .hosting import Hosting

AWAITED_DAYS: Final = 30
"""Time for an appeal, in which a stand-in cannot close the club."""


async def check_nobody_awaited(tx: Transaction, code: str) -> None:
    for member in await repo.members_of(tx.db, code):
        if member.before_ban == "last_organiser" and tx.wall < (member.gone_wall or 0) + AWAITED_DAYS * DAY_MS:
            raise Refusal.of("bad_club.awaited", days=AWAITED_DAYS)


async def follow_bans(tx: Transaction, hosting: Hosting, code: str) -> None:
    """It may be called at any time, by any node, any number of times."""
    await repo.club_by_code(tx.db, code)
    members = await repo.members_of(tx.db, code)
    for member in members:
        if member.before_ban and not member.banned:
            await _give_back(tx, code, member, members)
    members = await repo.members_of(tx.db, code)
    for member in members:
        if member.banned and member.role in PRESENT and (not member.before_ban or member.role == "organiser"):
            await repo.note_ban(tx.db, code, member.id, member.before_ban or _standing(member, members), tx.wall)
    free = [it for it in members if it.role in PRESENT and not it.banned]
    if free and (successor := successor_among(free)).role != "organiser":
        await repo.set_role(tx.db, code, successor.id, "organiser", tx.wall, stand_in=True)
    await hosting.organisers_changed(tx, code)


def _standing(member: Member, members: list[Member]) -> BeforeBan:
    """Fellow organisers may remove a banned one for good. Someone who only stands in may not."""
    if member.role != "organiser" or (member.stand_in and any(it.before_ban == "last_organiser" for it in members)):
        return "member"
    return "organiser" if any(it.role == "organiser" and not it.banned for it in members) else "last_organiser"


async def _give_back(tx: Transaction, code: str, member: Member, members: list[Member]) -> None:
    await repo.forget_ban(tx.db, code, member.id)
    await repo.set_role(tx.db, code, member.id, "member" if member.before_ban == "member" else "organiser", tx.wall)
    if member.before_ban == "last_organiser":
        for other in members:
            if other.stand_in and other.role == "organiser":
                await repo.set_role(tx.db, code, other.id, "member", tx.wall)
