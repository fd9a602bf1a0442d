"""The request to practise, and the deleting of practice that ended without a move."""

from functools import partial
from typing import Final

from kabal_engine import find_game
from kabal_protocol import requests
from kabal_protocol.messages import Finished
from kabal_server.contests.contest import Contest
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.causes_repo import Due
from kabal_server.core.routing import Answer, Caller, Router
from kabal_server.core.scheduler import BATCH, Scheduler
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.deals.dealer import Dealer, check_gradable

from . import repo
from .practice import PRACTICE, start_practice

UNTOUCHED_KEPT_SECONDS: Final = 600
"""Long enough for the player's client to get its result, even across a dropped connection."""


def register(
    router: Router, contests: Contests, dealer: Dealer, scheduler: Scheduler, transactions: Transactions
) -> None:
    contests.kinds.add(PRACTICE)

    @router.command(requests.Practice, cancels_wait=True)
    async def practice(tx: Transaction, caller: Caller, request: requests.Practice) -> Answer:
        game = find_game(request.game)
        check_gradable(request.deal, request.grade)
        await contests.check_free(tx.db, caller.player_id)
        deal = request.deal or await dealer.deal(tx, game, "casual", [caller.player_id], request.grade)
        return await start_practice(tx, contests, caller.player_id, game, deal, request.undo)

    @contests.run_ended.subscribe
    async def note_untouched(tx: Transaction, contest: Contest, finished: Finished) -> None:
        if contests.kinds.of(contest) is PRACTICE and not finished.moves:
            # One that was resigned is a result that the player asked for, so it stays until the next.
            due_at = None if finished.outcome == "resigned" else tx.later(UNTOUCHED_KEPT_SECONDS)
            await repo.replace_untouched(tx.db, finished.player, finished.run, contest.id, due_at)

    delete_due = partial(transactions.write, lambda tx: repo.delete_due(tx.db, tx.now, BATCH))
    scheduler.when(10_000, delete_due, Due("untouched.due_at"))
