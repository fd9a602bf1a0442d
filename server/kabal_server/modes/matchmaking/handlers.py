"""The request for a quick match."""

from kabal_engine import find_game
from kabal_protocol import messages, requests
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.routing import Answer, Caller, Router
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.transaction import Transaction
from kabal_server.modes.rooms.seating import Rooms

from . import repo
from .matchmaker import Matchmaker


def register(router: Router, matchmaker: Matchmaker, rooms: Rooms, contests: Contests, scheduler: Scheduler) -> None:
    pairing = scheduler.every(250, matchmaker.pair, matchmaker.has_tickets)
    scheduler.every(1000, matchmaker.drop_stale, matchmaker.has_tickets)

    async def look_for_rival(caller: Caller) -> None:
        await matchmaker.post_ticket(caller.player_id)
        pairing.run_now()

    # A place in the queue lasts only as long as its session, and so does the memory of asking for it.
    @router.command(requests.Queue, idempotency="session", cancels_wait=True, after_commit=look_for_rival)
    async def queue(tx: Transaction, caller: Caller, request: requests.Queue) -> Answer:
        game = find_game(request.game)
        await contests.check_free(tx.db, caller.player_id)
        await rooms.step_out(tx, caller.player_id)
        await repo.enter_queue(tx.db, caller.player_id, game.id)
        return messages.Queued(game=game.id)
