"""The requests about clubs. None needs control of the player, so none disturbs a game on another device."""

from kabal_engine import find_game
from kabal_protocol.clubs import messages, requests
from kabal_protocol.codes import read_code
from kabal_server.core.days import day_of
from kabal_server.core.routing import Answer, Caller, Router
from kabal_server.core.transaction import Snapshot, Transaction

from . import coming, repo, seasons, views
from .access import as_member, as_organiser, find_club
from .club import PRESENT
from .management import manage
from .membership import Memberships
from .open_arena import OpenArena


def register_commands(router: Router, memberships: Memberships) -> None:
    @router.command(requests.CreateClub, needs_control=False)
    async def create(tx: Transaction, caller: Caller, request: requests.CreateClub) -> Answer:
        return await views.shown_to(tx.db, await memberships.found(tx, caller.player_id, request), caller.player_id)

    @router.command(requests.JoinClub, needs_control=False, guesses_code=True)
    async def join(tx: Transaction, caller: Caller, request: requests.JoinClub) -> Answer:
        return await views.shown_to(tx.db, await memberships.join(tx, caller.player_id, request.code), caller.player_id)

    @router.command(requests.LeaveClub, needs_control=False, guesses_code=True)
    async def leave(tx: Transaction, caller: Caller, request: requests.LeaveClub) -> Answer:
        club = await memberships.leave(tx, caller.player_id, request.code)
        return await views.shown_to(tx.db, club, caller.player_id)

    @router.command(requests.ManageClub, needs_control=False, guesses_code=True)
    async def direct(tx: Transaction, caller: Caller, request: requests.ManageClub) -> Answer:
        club = await as_organiser(tx.db, request.code, caller.player_id)
        await manage(tx, memberships, club, caller.player_id, request)
        return await views.shown_to(tx.db, club, caller.player_id)

    @router.command(requests.AddWeekly, needs_control=False, guesses_code=True)
    async def add_weekly(tx: Transaction, caller: Caller, request: requests.AddWeekly) -> Answer:
        club = await as_organiser(tx.db, request.club, caller.player_id)
        await memberships.weeklies.add(tx, club, request)
        return await views.shown_to(tx.db, club, caller.player_id)

    @router.command(requests.SetSeason, needs_control=False, guesses_code=True)
    async def set_season(tx: Transaction, caller: Caller, request: requests.SetSeason) -> Answer:
        club = await as_organiser(tx.db, request.club, caller.player_id)
        await seasons.set_season(tx, club, request)
        return await views.shown_to(tx.db, club, caller.player_id)


def register_queries(router: Router, arena: OpenArena, max_page: int) -> None:
    @router.query(requests.GetClub, guesses_code=True)
    async def one(at: Snapshot, caller: Caller, request: requests.GetClub) -> messages.Club:
        club = await find_club(at.db, request.code)
        return await views.shown_to(at.db, club, caller.player_id, invited=read_code(request.code) == club.invitation)

    @router.query(requests.GetClubs, private=True)
    async def own(at: Snapshot, caller: Caller, request: requests.GetClubs) -> messages.Clubs:
        return messages.Clubs(
            clubs=[it for it in await repo.memberships_of(at.db, caller.player_id) if it.role in PRESENT]
        )

    @router.query(requests.GetClubDaily, private=True, guesses_code=True)
    async def daily(at: Snapshot, caller: Caller, request: requests.GetClubDaily) -> messages.ClubDaily:
        club = await as_member(at.db, request.code, caller.player_id)
        return await views.daily_board(at.db, club, find_game(request.game), request.date or day_of(at.wall))

    @router.query(requests.GetSeason, guesses_code=True)
    async def season(at: Snapshot, caller: Caller, request: requests.GetSeason) -> messages.Season:
        club = await find_club(at.db, request.club)
        return await seasons.season_of(at, club, request.season, max_page, caller.player_id)

    @router.query(requests.GetComing, guesses_code=True)
    async def listed(at: Snapshot, caller: Caller, request: requests.GetComing) -> messages.Coming:
        limit = min(request.limit, max_page)
        if request.club is None:
            return messages.Coming(events=await coming.on_server(at, arena, limit))
        return messages.Coming(events=(await coming.in_club(at, await find_club(at.db, request.club)))[:limit])
