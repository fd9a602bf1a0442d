"""The request to race a house bot."""

from kabal_engine import Refusal, find_game
from kabal_protocol import requests
from kabal_server.core.routing import Answer, Caller, Router
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.transaction import Transaction

from .accounts import Lender
from .process import BotProcess
from .repo import ABSENT


def register(router: Router, scheduler: Scheduler, process: BotProcess | None, lender: Lender) -> None:
    connecting = scheduler.when(250, process.connect_absent_bots, ABSENT) if process else None

    async def connect_now(caller: Caller) -> None:
        assert connecting
        connecting.run_now()

    @router.command(requests.RaceBot, cancels_wait=True, after_commit=connect_now)
    async def race(tx: Transaction, caller: Caller, request: requests.RaceBot) -> Answer:
        if process is None:
            raise Refusal.of("no_bot.none")
        return await lender.start_duel(tx, caller.player_id, find_game(request.game), request.level)
