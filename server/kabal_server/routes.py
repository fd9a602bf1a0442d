"""The HTTP GET routes."""

import asyncio
from typing import Final

from kabal_engine import Refusal, find_game
from kabal_protocol.replay import PublicKey

from . import boards
from .contests.showing import replay_of
from .http import HttpRequest, HttpResponse
from .node import Node

_STATUS: Final = {"still_open": 403, "unavailable": 503}


async def respond(node: Node, request: HttpRequest) -> HttpResponse:
    try:
        match request.path.strip("/").split("/"):
            case ["healthz"]:
                return HttpResponse(200, b"ok\n")
            case ["api", "leaderboards", game]:
                return HttpResponse.json(await node.read(boards.top, find_game(game), 20))
            case ["api", "key"]:
                return HttpResponse.json(PublicKey(key=node.signer.key))
            case ["api", "replays", run_id]:
                signed = await asyncio.to_thread(node.signer.sign, await node.read(replay_of, run_id))
                return HttpResponse.json(signed.encode())
    except Refusal as refusal:
        return HttpResponse.error(_STATUS.get(refusal.code, 404), refusal.code, refusal.message)
    return HttpResponse.error(404, "not_found", "There is nothing at this address.")
