"""The HTTP GET routes."""

import asyncio
from contextlib import suppress
from typing import Final, get_args

from pydantic import ValidationError

from kabal_engine import Refusal
from kabal_protocol.codec import describe
from kabal_protocol.replay import PublicKey
from kabal_protocol.requests import Query
from kabal_server.contests.views import replay_of
from kabal_server.core.http import HttpRequest, HttpResponse
from kabal_server.deals.pool import pool_sizes
from kabal_server.store import StoreUnavailable

from . import queries
from .sessions import Node

_QUERIES: Final[dict[str, type[Query]]] = {kind.model_fields["type"].default: kind for kind in get_args(Query)}
_STATUS: Final = {"malformed_message": 400, "still_open": 403, "rate_limited": 429, "unavailable": 503}


async def respond(node: Node, request: HttpRequest) -> HttpResponse:
    try:
        return await _route(node, request)
    except Refusal as refusal:
        return HttpResponse.error(_STATUS.get(refusal.code, 404), refusal.code, refusal.message)


async def _route(node: Node, request: HttpRequest) -> HttpResponse:
    match request.path.strip("/").split("/"):
        case ["healthz"]:
            return HttpResponse(200, b"ok\n")
        case ["readyz"]:
            return HttpResponse(200, b"ok\n") if node.health.ready else HttpResponse(503, b"the database is failing\n")
        case ["metrics"]:
            async with node.gate.query(request.address):
                return HttpResponse(200, await _metrics(node), "text/plain; version=0.0.4; charset=utf-8")
        case ["api", "replays", run_id] if run_id.isalnum():
            async with node.gate.query(request.address):
                signed = await asyncio.to_thread(node.signer.sign, await node.read(replay_of, run_id))
            return HttpResponse.json(signed.encode())
        case ["api", name] if name in _QUERIES:
            return HttpResponse.json(await queries.answer(node, _query(name, request), request.address))
    await node.gate.request(request.address)
    if request.path == "/api/key":
        return HttpResponse.json(PublicKey(key=node.signer.key))
    return node.site.serve(request) or HttpResponse.error(404, "not_found", "There is nothing at this address.")


async def _metrics(node: Node) -> bytes:
    metrics = node.metrics
    metrics.ready.set(node.health.ready)
    metrics.runs.set(sum(session.desk.live is not None for session in node.sessions.values()))
    with suppress(StoreUnavailable):
        for game, size in (await node.read(pool_sizes)).items():
            metrics.pool.labels(game).set(size)
    return metrics.text()


def _query(name: str, request: HttpRequest) -> Query:
    try:
        return _QUERIES[name].model_validate(request.query, strict=False)
    except ValidationError as error:
        raise Refusal("malformed_message", describe(error)) from None
