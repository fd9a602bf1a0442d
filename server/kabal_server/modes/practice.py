"""Practice: playing alone, for no rank."""

from typing import Final

from kabal_engine import Game, Undo, find_game
from kabal_protocol import requests
from kabal_protocol.parts import Settings
from kabal_server.contests.kind import Kind
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.routing import Answer, Caller, Router, ShowRun
from kabal_server.core.transaction import Transaction
from kabal_server.deals.dealer import Dealer, Secret

LIMIT_MS: Final = 24 * 3_600_000


class Practice(Kind):
    name = shown_as = "practice"
    gives_way = keeps_seat = gives_hints = True
    public = False


PRACTICE: Final = Practice()


def register(router: Router, contests: Contests, dealer: Dealer) -> None:
    contests.kinds.add(PRACTICE)

    @router.command(requests.Practice, cancels_wait=True)
    async def practice(tx: Transaction, caller: Caller, request: requests.Practice) -> Answer:
        game = find_game(request.game)
        await contests.check_free(tx.db, caller.player_id)
        deal = request.deal or await dealer.deal(tx, game, "casual", [caller.player_id])
        return await start_practice(tx, contests, caller.player_id, game, deal, request.undo)


async def start_practice(
    tx: Transaction, contests: Contests, player_id: str, game: Game, deal: int | Secret, undo: Undo
) -> ShowRun:
    contest = await contests.open(tx, PRACTICE, game, deal, Settings(undo=undo, limit_ms=LIMIT_MS))
    return ShowRun(await contests.enter(tx, contest.id, player_id))
