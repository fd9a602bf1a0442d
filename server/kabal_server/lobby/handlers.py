"""The requests about finding a game, and what a player's coming, starting and leaving does to their offers."""

from starlette.requests import Request
from starlette.responses import Response

from kabal_engine import Refusal, find_game
from kabal_engine.refusal import quoted
from kabal_protocol.codes import read_code
from kabal_protocol.lobby import requests
from kabal_protocol.lobby.messages import Duel, Lobby, StandIns
from kabal_protocol.messages import Message, Ok
from kabal_server.accounts.deletion import Deletion
from kabal_server.accounts.repo import set_listed
from kabal_server.contests.contest import Contest, ScoredRun
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.routing import Answer, Caller, Follower, Router
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.core.web import public_json
from kabal_server.live.presence import Arrival, Presence
from kabal_server.modes.challenges.challenge import CHALLENGE
from kabal_server.modes.challenges.repo import challenge_by_code
from kabal_server.modes.rooms.handlers import room_as_it_stands
from kabal_server.modes.rooms.seating import Rooms

from . import offers, offers_repo, repo
from .ghost_race import GHOST_RACE, start_ghost_race
from .shared_view import FRESH_MS, SharedView
from .suggested_rivals import level_for, past_win_for


def register_view(router: Router, scheduler: Scheduler, view: SharedView) -> None:
    scheduler.every(FRESH_MS, view.tell_followers, view.is_followed)

    @router.query(requests.GetLobby)
    async def lobby(at: Snapshot, caller: Caller, request: requests.GetLobby) -> Lobby:
        return (await view.current_at(at)).lobby

    # It takes the place of the query's own route, which would open a snapshot for each visit.
    @router.path("/api/lobby")
    async def over_http(request: Request) -> Response:
        return public_json((await view.current()).frame)

    @router.subscription(requests.FollowLobby, on_leave=view.unfollow)
    async def follow(follower: Follower, request: requests.FollowLobby) -> Message:
        if request.follow:
            return await view.follow(follower, named=request.named)
        view.unfollow(follower)
        return Ok()


def register_listing(router: Router, contests: Contests, deletion: Deletion) -> None:
    deletion.deleted.subscribe(lambda tx, player_id: repo.unlist_challenge_of(tx.db, player_id))

    @router.command(requests.BeListed, needs_control=False)
    async def be_listed(tx: Transaction, caller: Caller, request: requests.BeListed) -> Answer:
        await set_listed(tx.db, caller.player_id, listed=request.listed)
        return Ok()

    @router.command(requests.ListChallenge, guesses_code=True, needs_control=False)
    async def list_challenge(tx: Transaction, caller: Caller, request: requests.ListChallenge) -> Answer:
        await tx.db.lock(caller.player_id)
        if not (contest := await challenge_by_code(tx.db, read_code(request.code))):
            raise Refusal.of("unknown_contest.challenge", code=quoted(request.code))
        if await repo.maker_of(tx.db, contest.id) != caller.player_id:
            raise Refusal.of("not_host.challenge")
        if not request.listed:
            await repo.unlist_challenge(tx.db, contest.id)
        elif contest.takes_players(tx.wall):
            await repo.list_challenge(tx.db, contest.id, caller.player_id)
        else:
            raise Refusal.of("entry_closed.old_challenge")
        return Ok()

    @contests.contest_closed.subscribe
    async def unlist(tx: Transaction, contest: Contest, runs: list[ScoredRun]) -> None:
        if contests.kinds.of(contest) is CHALLENGE:
            await repo.unlist_challenge(tx.db, contest.id)


def register_offers(router: Router, rooms: Rooms, contests: Contests, presence: Presence, deletion: Deletion) -> None:
    @router.command(requests.OfferDuel, on_repeat=_offer_as_it_stands)
    async def offer(tx: Transaction, caller: Caller, request: requests.OfferDuel) -> Answer:
        return await offers.make(tx, contests, caller.player_id, request.player, find_game(request.game))

    @router.command(requests.AcceptDuel, cancels_wait=True, on_repeat=room_as_it_stands)
    async def accept(tx: Transaction, caller: Caller, request: requests.AcceptDuel) -> Answer:
        return await offers.accept(tx, rooms, caller.player_id, request.offer)

    @router.command(requests.DeclineDuel, needs_control=False)
    async def decline(tx: Transaction, caller: Caller, request: requests.DeclineDuel) -> Answer:
        return await offers.decline(tx, caller.player_id, request.offer)

    @contests.run_starting.subscribe
    async def cancel_for_contest(tx: Transaction, contest: Contest, player_id: str) -> None:
        if not contests.kinds.of(contest).gives_way:
            await offers.cancel_offers_of(tx, player_id)

    async def list_open(tx: Transaction, arrival: Arrival) -> None:
        arrival.duels = await offers.offers_shown_to(tx, arrival.player.id)

    presence.arrived.subscribe(list_open)
    presence.looked.subscribe(list_open)
    presence.expelled.subscribe(offers.cancel_offers_of)
    deletion.deleted.subscribe(lambda tx, player_id: offers_repo.delete_offers_of(tx.db, player_id))


async def _offer_as_it_stands(tx: Transaction, caller: Caller, earlier: Answer) -> Answer:
    if not isinstance(earlier, Duel):
        return earlier
    offer = await offers_repo.find_offer(tx.db, earlier.offer)
    return offer.shown(tx.now) if offer else earlier.model_copy(update={"state": "expired", "expires_in_ms": 0})


def register_suggested_rivals(router: Router, contests: Contests, *, has_bots: bool) -> None:
    contests.kinds.add(GHOST_RACE)

    @router.query(requests.GetStandIns, private=True)
    async def suggest_rivals(at: Snapshot, caller: Caller, request: requests.GetStandIns) -> StandIns:
        game = find_game(request.game).id
        bot = await level_for(at.db, caller.player_id, game) if has_bots else None
        return StandIns(game=game, bot=bot, ghost=await past_win_for(at, caller.player_id, game))

    @router.command(requests.RaceGhost, cancels_wait=True)
    async def race_ghost(tx: Transaction, caller: Caller, request: requests.RaceGhost) -> Answer:
        game, run_id = find_game(request.game), request.run
        if run_id is None:
            if not (win := await past_win_for(tx, caller.player_id, game.id)):
                raise Refusal.of("no_rival.ghost")
            run_id = win.run
        return await start_ghost_race(tx, contests, caller.player_id, game, run_id)
