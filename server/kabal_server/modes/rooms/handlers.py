"""The requests about rooms, and what a player's coming, going and starting something else does to their seat."""

from functools import partial

from kabal_engine import find_game
from kabal_protocol import hosting, messages, requests
from kabal_protocol.parts import Settings
from kabal_server.contests.contest import Contest, ScoredRun
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.routing import Answer, Caller, Router
from kabal_server.core.transaction import Transaction
from kabal_server.deals.dealer import check_gradable
from kabal_server.live.presence import Arrival, Presence

from . import repo
from .hosting import Hosting
from .seating import Rooms


def register(router: Router, rooms: Rooms, contests: Contests, presence: Presence) -> None:
    @router.command(requests.CreateRoom, cancels_wait=True, on_repeat=room_as_it_stands)
    async def create(tx: Transaction, caller: Caller, request: requests.CreateRoom) -> Answer:
        game, deal = find_game(request.game), request.deal or "winnable"
        settings = Settings(undo=request.undo, limit_ms=request.limit_ms, grace_ms=request.grace_ms)
        check_gradable(deal, request.grade)
        room = await rooms.open(
            tx, "private", game, request.seats, deal, settings, public=request.public, grade=request.grade
        )
        await rooms.seat(tx, room, caller.player_id)
        return await rooms.settle(tx, room)

    @router.command(requests.JoinRoom, cancels_wait=True, guesses_code=True, on_repeat=room_as_it_stands)
    async def join(tx: Transaction, caller: Caller, request: requests.JoinRoom) -> Answer:
        return await rooms.join(tx, caller.player_id, request.code)

    @router.command(requests.Ready, on_repeat=room_as_it_stands)
    async def ready(tx: Transaction, caller: Caller, request: requests.Ready) -> Answer:
        return await rooms.set_ready(tx, caller.player_id, ready=request.ready, revision=request.revision)

    @router.command(requests.Rematch, on_repeat=room_as_it_stands)
    async def rematch(tx: Transaction, caller: Caller, request: requests.Rematch) -> Answer:
        return await rooms.set_ready(tx, caller.player_id, ready=True, revision=request.revision)

    @router.command(requests.Start, on_repeat=room_as_it_stands)
    async def start(tx: Transaction, caller: Caller, request: requests.Start) -> Answer:
        return await rooms.start_early(tx, caller.player_id, play=request.play)

    @router.command(requests.Leave, cancels_wait=True)
    async def leave(tx: Transaction, caller: Caller, request: requests.Leave) -> Answer:
        await rooms.leave(tx, caller.player_id, resign=request.resign)
        return messages.Ok()

    @contests.run_starting.subscribe
    async def give_up_seat(tx: Transaction, contest: Contest, player_id: str) -> None:
        kind = contests.kinds.of(contest)
        if not (kind.keeps_seat or await rooms.keep_for_duel(tx, player_id, contest)):
            await rooms.step_out(tx, player_id)
        elif kind.gives_way:
            # Or a rival's late answer would take away the game that they have turned to.
            await rooms.withdraw_rematch(tx, player_id)

    @contests.contest_closed.subscribe
    async def show_race_over(tx: Transaction, contest: Contest, runs: list[ScoredRun]) -> None:
        room = await repo.find_room(tx.db, contest.code) if contest.code and not contest.rated else None
        if room and room.private and room.contest_id == contest.id:
            await rooms.settle(tx, room)

    @presence.arrived.subscribe
    async def show_back(tx: Transaction, arrival: Arrival) -> None:
        if arrival.seated_in and (room := await repo.find_room(tx.db, arrival.seated_in)):
            shown = await rooms.settle(tx, room)
            arrival.room = None if arrival.player.id in room.in_a_match else shown
        else:
            arrival.removed_from = await repo.take_untold_removal(tx.db, arrival.player.id)

    @presence.departed.subscribe
    async def show_away(tx: Transaction, codes: set[str]) -> None:
        await tx.db.lock(*codes)
        for code in codes:
            if (room := await repo.find_room(tx.db, code)) and not all(seat.away for seat in room.seated):
                await rooms.settle(tx, room)

    presence.expelled.subscribe(partial(rooms.step_out, keep_room=False))
    _register_hosting(router, Hosting(rooms))


def _register_hosting(router: Router, host: Hosting) -> None:
    @router.command(hosting.RemovePlayer, on_repeat=room_as_it_stands)
    async def remove(tx: Transaction, caller: Caller, request: hosting.RemovePlayer) -> Answer:
        return await host.remove(tx, caller.player_id, request.player)

    @router.command(hosting.ReadmitPlayer, on_repeat=room_as_it_stands)
    async def readmit(tx: Transaction, caller: Caller, request: hosting.ReadmitPlayer) -> Answer:
        return await host.readmit(tx, caller.player_id, request.player)

    @router.command(hosting.LockRoom, on_repeat=room_as_it_stands)
    async def lock(tx: Transaction, caller: Caller, request: hosting.LockRoom) -> Answer:
        return await host.lock(tx, caller.player_id, locked=request.locked)

    @router.command(hosting.HandOver, on_repeat=room_as_it_stands)
    async def hand_over(tx: Transaction, caller: Caller, request: hosting.HandOver) -> Answer:
        return await host.hand_over(tx, caller.player_id, request.player)

    @router.command(hosting.ChangeRoom, on_repeat=room_as_it_stands)
    async def change(tx: Transaction, caller: Caller, request: hosting.ChangeRoom) -> Answer:
        return await host.change(tx, caller.player_id, request)


async def room_as_it_stands(tx: Transaction, caller: Caller, earlier: Answer) -> Answer:
    """The room as it was would overwrite the later news that came with the player's `welcome`."""
    if not isinstance(earlier, messages.Room):
        return earlier
    if room := await repo.find_room(tx.db, earlier.code):
        return room.shown()
    return earlier.model_copy(update={"players": [], "host": None})
