"""The requests that hold for every kind of contest: its games, resigning, and signed replays."""

from starlette.requests import Request
from starlette.responses import Response

from kabal_engine import GAMES
from kabal_protocol import messages, requests
from kabal_protocol.codes import bare_code
from kabal_protocol.listings import GameInfo
from kabal_protocol.replay import PublicKey, Signer
from kabal_server.core.routing import Answer, Caller, Router, Show
from kabal_server.core.transaction import Snapshot, Transaction, Transactions
from kabal_server.core.turns import in_thread
from kabal_server.core.web import public_json

from . import repo, views
from .lifecycle import Contests


def register(router: Router, contests: Contests, transactions: Transactions, signer: Signer) -> None:
    described = messages.Games(games=[GameInfo.of(game) for game in GAMES.values()])

    @router.query(requests.GetGames)
    async def games(at: Snapshot, caller: Caller, request: requests.GetGames) -> messages.Games:
        return described

    async def judged_finish(run_id: str, player_id: str) -> messages.Finished:
        # Its verdict has been applied by now, unless the store failed just then.
        while not (finished := await transactions.read(repo.finish_if_ended, run_id)):
            await transactions.read(views.own_run, player_id, run_id)  # Untouched practice may be gone.
            await transactions.write(contests.end_run, run_id, "resigned")
        return finished

    @router.command(requests.Resign, show=judged_finish)
    async def resign(tx: Transaction, caller: Caller, request: requests.Resign) -> Answer:
        finished = await contests.end_run(tx, request.run, "resigned", asked_by=caller)
        return finished or Show((await views.own_run(tx.db, caller.player_id, request.run)).id)

    @router.path("/api/replays/{run}")
    async def replay(request: Request) -> Response:
        unsigned = await transactions.read(views.replay_of, contests.kinds, bare_code(request.path_params["run"]))
        return public_json((await in_thread(signer.sign, unsigned)).encode())

    @router.path("/api/key")
    async def key(request: Request) -> Response:
        return public_json(PublicKey(key=signer.key))
