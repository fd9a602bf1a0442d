"""What a club's organiser can do with `manage_club`."""

from typing import Final, assert_never

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.clubs.parts import ClubAction, Role
from kabal_protocol.clubs.requests import ManageClub
from kabal_server.accounts.names import clean_line, clean_title, name_keys
from kabal_server.accounts.players import find_player
from kabal_server.core.transaction import Transaction
from kabal_server.tournaments.repo import tournament_by_code, unfinished_in_club
from kabal_server.tournaments.rulings import MOST_ORGANISERS

from . import repo
from .bans import check_nobody_awaited
from .club import PRESENT, Club
from .membership import INVITATION_LENGTH, Memberships, unused_code
from .seasons import find_season
from .weeklies import Weeklies, find_weekly
from .zones import find_zone

_ROLE_CHANGES: Final[dict[ClubAction, tuple[list[Role], Role]]] = {
    "remove": ([*PRESENT, "left", "removed"], "removed"),
    "readmit": (["removed", "left"], "left"),
    "add_organiser": (PRESENT, "organiser"),
    "drop_organiser": (PRESENT, "member"),
}
"""The roles that each action takes a player from, and the one that it gives. One who is readmitted may join again."""


async def manage(tx: Transaction, memberships: Memberships, club: Club, organiser_id: str, request: ManageClub) -> None:
    weeklies = memberships.weeklies
    match request.action:
        case "set":
            await _set(tx, weeklies, club, organiser_id, request)
        case "new_invitation":
            club.invitation = await unused_code(tx.db, INVITATION_LENGTH)
        case "end_invitation":
            club.invitation = None
        case "remove" | "readmit" | "add_organiser" | "drop_organiser":
            await _change_role(tx, memberships, club, request)
        case "pause_weekly":
            await weeklies.pause(tx, await find_weekly(tx, club, _needed(request, "weekly")))
        case "resume_weekly":
            await weeklies.resume(tx, club, await find_weekly(tx, club, _needed(request, "weekly")))
        case "drop_weekly":
            await weeklies.drop(tx, await find_weekly(tx, club, _needed(request, "weekly")))
        case "drop_season":
            await repo.delete_season(tx.db, (await find_season(tx, club, _needed(request, "season"))).id)
        case "close":
            await _close(tx, memberships, club, _needed(request, "name"))
        case _:
            assert_never(request.action)
    await repo.save_club(tx.db, club)


async def _set(tx: Transaction, weeklies: Weeklies, club: Club, organiser_id: str, request: ManageClub) -> None:
    if request.name is not None:
        club.name = clean_title(request.name)
    if request.about is not None:
        club.about = clean_line(request.about)
    if request.zone is not None and request.zone != club.zone:
        old_zone, club.zone = club.zone, find_zone(request.zone)
        await weeklies.rezone(tx, club, old_zone, organiser_id)


async def _change_role(tx: Transaction, memberships: Memberships, club: Club, request: ManageClub) -> None:
    player, (old_roles, role) = await find_player(tx.db, _needed(request, "player")), _ROLE_CHANGES[request.action]
    if await repo.role_of(tx.db, club.code, player.id) not in old_roles:
        raise Refusal.of(
            "bad_club.not_removed" if request.action == "readmit" else "not_member.named", name=quoted(player.name)
        )
    if role == "organiser" and len({player.id, *await repo.organisers_of(tx.db, club.code)}) > MOST_ORGANISERS:
        raise Refusal.of("server_full.club_organisers", most=MOST_ORGANISERS)
    await memberships.change_role(tx, club, player.id, role)


async def _close(tx: Transaction, memberships: Memberships, club: Club, confirming_name: str) -> None:
    if name_keys(confirming_name) != name_keys(club.name):
        raise Refusal.of("not_confirmed.club")
    await check_nobody_awaited(tx, club.code)
    for code in await unfinished_in_club(tx.db, club.code):
        if (tournament := await tournament_by_code(tx.db, code)).state != "open":
            raise Refusal.of("bad_club.under_way", name=quoted(tournament.name))
    await memberships.close(tx, club)


def _needed(request: ManageClub, field: str) -> str:
    if not (value := getattr(request, field)):
        raise Refusal.of("bad_club.needs", action=request.action, field=field)
    return str(value)
