"""Practice as a kind of contest."""

from typing import Final

from kabal_engine import Game, Undo
from kabal_protocol.parts import Settings
from kabal_server.contests.kind import Kind
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.routing import Show
from kabal_server.core.transaction import Transaction
from kabal_server.deals.dealer import Secret

LIMIT_MS: Final = 24 * 3_600_000


class Practice(Kind):
    name = shown_as = "practice"
    gives_way = keeps_seat = gives_hints = True
    public = False


PRACTICE: Final = Practice()


async def start_practice(
    tx: Transaction, contests: Contests, player_id: str, game: Game, deal: int | Secret, undo: Undo
) -> Show:
    contest = await contests.open(tx, PRACTICE, game, deal, Settings(undo=undo, limit_ms=LIMIT_MS))
    return Show(await contests.enter(tx, contest.id, player_id))
