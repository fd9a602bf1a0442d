"""The requests about rooms, and what a player's coming, going and starting something else does to their seat."""

from kabal_engine import Refusal, find_game
from kabal_protocol import messages, requests
from kabal_protocol.parts import Settings
from kabal_server.contests.contest import Contest
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.routing import Answer, Caller, Router
from kabal_server.core.transaction import Transaction
from kabal_server.live.presence import Arrival, Presence

from . import repo
from .seating import Rooms


def register(router: Router, rooms: Rooms, contests: Contests, presence: Presence, max_rooms: int) -> None:
    @router.command(requests.CreateRoom, cancels_wait=True)
    async def create(tx: Transaction, caller: Caller, request: requests.CreateRoom) -> Answer:
        if await repo.count_rooms(tx.db) >= max_rooms:
            raise Refusal.of("server_full.rooms")
        game, deal = find_game(request.game), request.deal or "winnable"
        settings = Settings(undo=request.undo, limit_ms=request.limit_ms, grace_ms=request.grace_ms)
        room = await rooms.open(tx, "private", game, request.seats, deal, settings, public=request.public)
        await rooms.seat(tx, room, caller.player_id)
        return await rooms.settle(tx, room)

    @router.command(requests.JoinRoom, cancels_wait=True, guesses_code=True)
    async def join(tx: Transaction, caller: Caller, request: requests.JoinRoom) -> Answer:
        return await rooms.join(tx, caller.player_id, request.code)

    @router.command(requests.Ready)
    async def ready(tx: Transaction, caller: Caller, request: requests.Ready) -> Answer:
        return await rooms.set_ready(tx, caller.player_id, ready=request.ready)

    @router.command(requests.Rematch)
    async def rematch(tx: Transaction, caller: Caller, request: requests.Rematch) -> Answer:
        return await rooms.set_ready(tx, caller.player_id, ready=True)

    @router.command(requests.Start)
    async def start(tx: Transaction, caller: Caller, request: requests.Start) -> Answer:
        return await rooms.start_early(tx, caller.player_id)

    @router.command(requests.Leave, cancels_wait=True)
    async def leave(tx: Transaction, caller: Caller, request: requests.Leave) -> Answer:
        await rooms.leave(tx, caller.player_id)
        return messages.Ok()

    @contests.run_starting.subscribe
    async def give_up_seat(tx: Transaction, contest: Contest, player_id: str) -> None:
        if not contests.kinds.of(contest).keeps_seat:
            await rooms.step_out(tx, player_id)

    @presence.arrived.subscribe
    async def show_back(tx: Transaction, arrival: Arrival) -> None:
        if room := await repo.room_of(tx.db, arrival.player.id):
            arrival.room = await rooms.settle(tx, room)

    @presence.departed.subscribe
    async def show_away(tx: Transaction, player_id: str) -> None:
        if room := await repo.room_of(tx.db, player_id):
            await rooms.settle(tx, room)

    presence.expelled.subscribe(rooms.step_out)
