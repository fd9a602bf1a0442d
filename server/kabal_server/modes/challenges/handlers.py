"""The requests that make and join challenges."""

import secrets
from typing import Final

from kabal_engine import Refusal, find_game
from kabal_engine.refusal import quoted
from kabal_protocol import requests
from kabal_protocol.codes import read_code
from kabal_protocol.parts import Settings
from kabal_server.contests.lifecycle import Contests
from kabal_server.contests.repo import run_in
from kabal_server.core.ids import new_code
from kabal_server.core.routing import Answer, Caller, Router, Show
from kabal_server.core.transaction import Transaction
from kabal_server.deals.dealer import Dealer, Secret
from kabal_server.live.presence import Arrival, Presence

from . import repo
from .challenge import CHALLENGE, OPEN_MS

CODE_LENGTH: Final = 8
"""Longer than a room's, so that the two can never be confused."""


def register(router: Router, contests: Contests, presence: Presence, dealer: Dealer) -> None:
    contests.kinds.add(CHALLENGE)

    @router.command(requests.CreateChallenge, cancels_wait=True)
    async def create(tx: Transaction, caller: Caller, request: requests.CreateChallenge) -> Answer:
        game = find_game(request.game)
        await contests.check_free(tx.db, caller.player_id)
        deal: int | Secret
        if isinstance(request.deal, int):
            deal = request.deal
        elif request.deal == "any":
            deal = Secret(secrets.token_hex(32), line=None)
        else:
            deal = await dealer.deal(tx, game, "casual", [caller.player_id])
        settings = Settings(**request.model_dump(include={"undo", "limit_ms"}))
        while await repo.challenge_by_code(tx.db, code := new_code(CODE_LENGTH)):
            pass
        ends = tx.wall + OPEN_MS
        contest = await contests.open(tx, CHALLENGE, game, deal, settings, code=code, entry_wall=ends, closes_wall=ends)
        return Show(await contests.enter(tx, contest.id, caller.player_id))

    async def list_open(tx: Transaction, arrival: Arrival) -> None:
        if arrival.epoch != 1:  # A player's first session has none.
            arrival.challenges = await repo.open_challenges_of(tx, arrival.player.id)

    presence.arrived.subscribe(list_open)
    presence.looked.subscribe(list_open)

    @router.command(requests.JoinChallenge, cancels_wait=True, guesses_code=True)
    async def join(tx: Transaction, caller: Caller, request: requests.JoinChallenge) -> Answer:
        if not (contest := await repo.challenge_by_code(tx.db, read_code(request.code))):
            raise Refusal.of("unknown_contest.challenge", code=quoted(request.code))
        own = await run_in(tx.db, contest.id, caller.player_id)
        return Show(own.id if own and not own.outcome else await contests.enter(tx, contest.id, caller.player_id))
