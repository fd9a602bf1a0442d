"""The HTTP GET routes."""

import asyncio
from typing import Final, get_args

from pydantic import ValidationError

from kabal_engine import Refusal
from kabal_protocol.codec import describe
from kabal_protocol.replay import PublicKey
from kabal_protocol.requests import Query

from . import queries
from .contests.showing import replay_of
from .http import HttpRequest, HttpResponse
from .node import Node

_QUERIES: Final[dict[str, type[Query]]] = {kind.model_fields["type"].default: kind for kind in get_args(Query)}
_STATUS: Final = {"malformed_message": 400, "still_open": 403, "rate_limited": 429, "unavailable": 503}


async def respond(node: Node, request: HttpRequest) -> HttpResponse:
    try:
        match request.path.strip("/").split("/"):
            case ["healthz"]:
                return HttpResponse(200, b"ok\n")
            case ["api", "key"]:
                return HttpResponse.json(PublicKey(key=node.signer.key))
            case ["api", "replays", run_id] if run_id.isalnum():
                signed = await asyncio.to_thread(node.signer.sign, await node.read(replay_of, run_id))
                return HttpResponse.json(signed.encode())
            case ["api", name] if name in _QUERIES:
                return HttpResponse.json(await node.read(queries.answer, node, _query(name, request), None))
    except Refusal as refusal:
        return HttpResponse.error(_STATUS.get(refusal.code, 404), refusal.code, refusal.message)
    return node.site.serve(request) or HttpResponse.error(404, "not_found", "There is nothing at this address.")


def _query(name: str, request: HttpRequest) -> Query:
    try:
        return _QUERIES[name].model_validate(request.query, strict=False)
    except ValidationError as error:
        raise Refusal("malformed_message", describe(error)) from None
