"""The HTTP GET routes."""

from kabal_engine import Refusal, find_game

from . import boards
from .http import HttpRequest, HttpResponse
from .node import Node


async def respond(node: Node, request: HttpRequest) -> HttpResponse:
    try:
        match request.path.strip("/").split("/"):
            case ["healthz"]:
                return HttpResponse(200, b"ok\n")
            case ["api", "leaderboards", game]:
                return HttpResponse.json(await node.read(boards.top, find_game(game), 20))
    except Refusal as refusal:
        return HttpResponse.error(404, refusal.code, refusal.message)
    return HttpResponse.error(404, "not_found", "There is nothing at this address.")
