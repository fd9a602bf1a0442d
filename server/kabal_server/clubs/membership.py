"""Founding a club, joining it, leaving it, and closing it."""

from typing import Final

from kabal_engine import Refusal
from kabal_protocol.clubs.parts import Role
from kabal_protocol.clubs.requests import CreateClub
from kabal_protocol.codes import read_code
from kabal_server.accounts.names import clean_line, clean_title
from kabal_server.core.database import Db
from kabal_server.core.ids import new_code
from kabal_server.core.transaction import Transaction
from kabal_server.tournaments.repo import unfinished_in_club

from . import repo
from .access import find_club
from .bans import follow_bans
from .club import PRESENT, Club, successor_among
from .hosting import Hosting
from .weeklies import Weeklies
from .zones import find_zone

CODE_LENGTH: Final = 10
INVITATION_LENGTH: Final = 11
"""No other code has either length, so a client can tell what a code is for."""
MOST_MEMBERS: Final = 500
MOST_EVER: Final = 5000
"""Those who have left keep a row, so they are bounded too."""
MOST_JOINED: Final = 20
MOST_ORGANISED: Final = 3
"""A player who organises this many clubs can found no more."""


async def unused_code(db: Db, length: int) -> str:
    while await repo.public_code(db, code := new_code(length)):
        pass
    return code


class Memberships:
    def __init__(self, hosting: Hosting, weeklies: Weeklies) -> None:
        self._hosting, self.weeklies = hosting, weeklies

    async def found(self, tx: Transaction, player_id: str, request: CreateClub) -> Club:
        name, about, zone = clean_title(request.name), clean_line(request.about), find_zone(request.zone)
        await _check_room_for_another(tx.db, player_id)
        if sum(it.role == "organiser" for it in await repo.memberships_of(tx.db, player_id)) >= MOST_ORGANISED:
            raise Refusal.of("server_full.organised_clubs", most=MOST_ORGANISED)
        code, invitation = await unused_code(tx.db, CODE_LENGTH), await unused_code(tx.db, INVITATION_LENGTH)
        club = Club(code, name, about, zone, invitation)
        await repo.save_club(tx.db, club)
        await repo.set_role(tx.db, code, player_id, "organiser", tx.wall)
        return club

    async def join(self, tx: Transaction, player_id: str, typed_code: str) -> Club:
        await tx.db.lock(player_id)
        club = await find_club(tx.db, typed_code)
        if (role := await repo.role_of(tx.db, club.code, player_id)) in PRESENT:
            return club
        if role == "removed":
            raise Refusal.of("not_member.removed")
        if read_code(typed_code) != club.invitation:
            raise Refusal.of("not_member.closed" if club.closed else "unknown_club.no_invitation")
        members = await repo.members_of(tx.db, club.code)
        if sum(it.role in PRESENT for it in members) >= MOST_MEMBERS:
            raise Refusal.of("server_full.members", most=MOST_MEMBERS)
        if role is None and len(members) >= MOST_EVER:
            raise Refusal.of("server_full.members_ever", most=MOST_EVER)
        await _check_room_for_another(tx.db, player_id)
        await repo.set_role(tx.db, club.code, player_id, "member", tx.wall)
        return club

    async def leave(self, tx: Transaction, player_id: str, typed_code: str) -> Club:
        club = await find_club(tx.db, typed_code)
        if (role := await repo.role_of(tx.db, club.code, player_id)) is None:
            raise Refusal.of("not_member")
        if role in PRESENT:
            await self.change_role(tx, club, player_id, "left")
        return club

    async def change_role(self, tx: Transaction, club: Club, player_id: str, role: Role) -> None:
        organisers = await repo.organisers_of(tx.db, club.code)
        if organisers == [player_id] and role != "organiser":
            raise Refusal.of("bad_club.last_organiser")
        if player_id in organisers and role == "organiser":
            return  # Or one who stands in could make the role their own.
        was_present = await repo.role_of(tx.db, club.code, player_id) in PRESENT
        await repo.set_role(tx.db, club.code, player_id, role, tx.wall)
        if (player_id in organisers) != (role == "organiser"):
            await self._hosting.organisers_changed(tx, club.code)
        if role == "removed" or (role == "left" and was_present):
            await self._hosting.take_out(tx, club.code, player_id, removed=role == "removed")

    async def leave_all(self, tx: Transaction, player_id: str) -> None:
        """Their account is being deleted."""
        await tx.db.lock(player_id)
        for membership in await repo.memberships_of(tx.db, player_id):
            club = await repo.club_by_code(tx.db, membership.code)
            await repo.forget_ban(tx.db, club.code, player_id)
            if membership.role not in PRESENT:
                continue
            others = [it for it in await repo.members_of(tx.db, club.code) if it.role in PRESENT and it.id != player_id]
            if others:
                await self.change_role(tx, club, successor_among(others).id, "organiser")
                await self.change_role(tx, club, player_id, "left")
            else:
                await self.close(tx, club)

    async def follow_moderator(self, tx: Transaction, code: str, closed: bool) -> None:
        """A club that is opened again has its members back, with its weeklies paused and no invitation."""
        club = await repo.club_by_code(tx.db, code)
        if closed and not club.closed:
            await repo.remember_roles(tx.db, code)
            await self.close(tx, club)
        elif not closed and await repo.restore_roles(tx.db, code):
            club.closed = False
            await repo.save_club(tx.db, club)
            await follow_bans(tx, self._hosting, code)

    async def close(self, tx: Transaction, club: Club) -> None:
        """Its results and seasons stay to be read."""
        for weekly in await repo.weeklies_of(tx.db, club.code):
            await self.weeklies.pause(tx, weekly)
        for code in await unfinished_in_club(tx.db, club.code):
            await self._hosting.call_off(tx, code)
        club.closed, club.invitation = True, None
        await repo.save_club(tx.db, club)
        await repo.end_memberships(tx.db, club.code)
        await self._hosting.organisers_changed(tx, club.code)


async def _check_room_for_another(db: Db, player_id: str) -> None:
    await db.lock(player_id)
    if sum(it.role in PRESENT for it in await repo.memberships_of(db, player_id)) >= MOST_JOINED:
        raise Refusal.of("server_full.own_clubs", most=MOST_JOINED)
