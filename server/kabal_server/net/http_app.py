"""The Starlette application: the features' paths, every query as `/api/TYPE`, and the browser client's files."""

import asyncio
from contextlib import AbstractAsyncContextManager
from functools import partial
from time import perf_counter
from typing import Final, cast
from urllib.parse import urlsplit

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route, request_response
from starlette.types import Message, Receive, Scope, Send

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol import requests
from kabal_protocol.codec import describe
from kabal_server.accounts.tokens import device_of
from kabal_server.core.routing import Path, PathHandler, Query, Router
from kabal_server.core.tasks import Tasks
from kabal_server.core.turns import lane_of
from kabal_server.core.unfurl import PAGES, unfurling_page
from kabal_server.core.web import public_json, refused, token_of

from . import proxies
from .calls import Calls
from .limits.admission import Admission
from .session import as_refusal
from .site import Site
from .websocket import Services

MAX_HEAD_BYTES: Final = 32_768
PATIENCE: Final = 5
"""An answer may take so many times `hello_seconds`: long enough for a crowd, and less than a proxy waits."""
_STATUS: Final = {
    **dict.fromkeys(("malformed_message", "malformed_move", "illegal_move"), 400),
    **dict.fromkeys(("hello_required", "bad_token", "invitation_needed"), 401),
    **dict.fromkeys(("still_open", "banned", "not_moderator", "not_member"), 403),
    "rate_limited": 429,
    "internal_error": 500,
    "unavailable": 503,
}


class HttpApp:
    """A handler finds the client's `address`, and `own_page` and `player_id`, in `request.state`."""

    def __init__(self, router: Router, calls: Calls, site: Site, services: Services, tasks: Tasks) -> None:
        self._calls, self._site, self._tasks = calls, site, tasks
        self._settings, self._limits, self._origins = services.settings, services.limits, services.origins
        self._admission = Admission()

        def route(pattern: str, method: str, handle: PathHandler) -> Route:
            endpoint = partial(self._answer, handle)
            return Route(pattern, endpoint, methods=[method], max_body_size=self._settings.max_message_bytes)

        routes = [
            route(pattern, method, partial(self._visit, pattern, path))
            for pattern, methods in router.paths.items()
            for method, path in methods.items()
        ]
        routes += [
            route(f"/api/{model.model_fields['type'].default}", "GET", partial(self._query, model, query))
            for model, query in router.requests.items()
            if isinstance(query, Query)
        ]
        self._app = Starlette(routes=[*routes, Route("/ws", _no_upgrade)], exception_handlers={405: _wrong_method})
        self._app.router.redirect_slashes = False
        self._app.router.default = request_response(self._file)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """What holds for every request, whatever its path."""
        unreadable = _tidy(scope)
        request = Request(scope)
        peer = request.client.host if request.client else ""
        proxied = proxies.is_proxy(self._settings, peer)
        address = proxies.client_address(self._settings, peer, ",".join(request.headers.getlist("x-forwarded-for")))
        request.state.address, request.state.own_page = address, self._origins.is_own(request.headers, proxied=proxied)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                headers.setdefault("Cache-Control", "no-cache")
                if token_of(request) is not None:
                    headers["Cache-Control"] = "private, no-store"
                if not proxied and self._limits.is_crowded(address):  # Idle connections must not keep players out.
                    headers["Connection"] = "close"
            await send(message)

        # A request outlives a connection that is cut, so it counts for itself. Without a proxy, both count, apart.
        if not self._limits.enter(counted := address if proxied else f"requests from {address}"):
            return await refused(429, Refusal.of("rate_limited.connections"))(scope, receive, send_with_headers)
        try:
            await self._admission.wait(lane_of(address, "", *_stranger(request)))
            return await (unreadable or self._app)(scope, receive, send_with_headers)
        finally:
            self._limits.leave(counted)

    async def _answer(self, handle: PathHandler, request: Request) -> Response:
        if request.method == "POST" and not self._origins.admits(request.headers, own=request.state.own_page):
            return refused(403, Refusal.of("malformed_message.http_origin"))
        seconds = self._settings.hello_seconds
        request.state.until = perf_counter() + PATIENCE * seconds
        try:
            async with asyncio.timeout(PATIENCE * seconds):
                async with asyncio.timeout(seconds):
                    await request.body()
                # If it is late it gives up at its next turn, for cancelling would cost the store a connection.
                await asyncio.wait([work := self._tasks.spawn(_or_refusal(handle, request))])
            if not work.cancelled():
                return work.result()
        except (TimeoutError, ClientDisconnect):
            pass
        return refused(503, Refusal.of("unavailable.busy"))

    async def _visit(self, pattern: str, path: Path, request: Request) -> Response:
        async with self._bill(request, _claimed_by(request)):
            player_id = request.state.player_id = (await self._calls.access.admit_over_http(pattern, request)).player_id
        code = path.code_in and (request.path_params.get(path.code_in) or request.query_params.get(path.code_in))
        async with self._bill(request, player_id), self._calls.guesses.trying(code, request.state.address, player_id):
            return await path.handle(request)

    async def _query(self, model: type[requests.BaseRequest], query: Query, request: Request) -> Response:
        try:
            fields = {name: value for name, value in request.query_params.items() if value}
            asked = cast(requests.Request, model.model_validate(fields, strict=False))
        except ValidationError as error:
            raise Refusal.of("malformed_message.in_query", fault=describe(error)) from None
        async with self._bill(request, _claimed_by(request)):
            caller = await self._calls.access.admit_over_http(model, request, asked)
        async with self._bill(request, caller.player_id):
            return public_json(await self._calls.query(query, asked, caller, request.state.address))

    def _bill(self, request: Request, player: str) -> AbstractAsyncContextManager[None]:
        return self._limits.shares.bill(request.state.address, player, *_stranger(request), until=request.state.until)

    async def _file(self, request: Request) -> Response:
        async def serve(request: Request) -> Response:
            return self._site.serve(request)

        if request.method not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"Allow": "GET, HEAD"})
        return await _or_refusal(serve, request)


def _stranger(request: Request) -> tuple[str, str]:
    """The route, once it is known, keeps a flood of dear requests from delaying a neighbour's cheap one."""
    return str(id(request.scope.get("endpoint"))), str(request.client and request.client.port)


def _claimed_by(request: Request) -> str:
    """Who pays for finding out who is asking."""
    return device_of(token) if (token := token_of(request)) else ""


def _tidy(scope: Scope) -> Response | None:
    """Spells the path as the routes do, or refuses a head that uvicorn has let through."""
    if not scope["http_version"].startswith("1."):
        return refused(505, Refusal.of("malformed_message.http", fault="only HTTP/1.1 and 1.0 are spoken"))
    parts = [scope["raw_path"], scope["query_string"], *(name + value for name, value in scope["headers"])]
    if sum(map(len, parts)) > MAX_HEAD_BYTES:  # h11 measures only a head that takes more than one read.
        return refused(431, Refusal.of("malformed_message.http_head", limit=MAX_HEAD_BYTES))
    path: str = scope["path"]
    if path[:8].lower().startswith(("http://", "https://")):  # Its host stands for the header (RFC 9112, 3.2.2).
        try:
            MutableHeaders(scope=scope)["Host"], path = urlsplit(path)[1:3]
        except ValueError:
            return refused(400, Refusal.of("malformed_message.http", fault="illegal request line"))
    # A link that was typed from a wall may have gained a capital.
    *folders, last = path.strip("/").split("/")
    scope["path"] = "/".join(["", *map(str.lower, folders), last])
    return None


async def _or_refusal(handle: PathHandler, request: Request) -> Response:
    try:
        # PostgreSQL can compare no text that holds a NUL.
        if "\0" in request["path"]:
            raise Refusal.of("not_found")
        if field := next((name for name, value in request.query_params.items() if "\0" in value), None):
            raise Refusal.of("malformed_message.nul", field=quoted(field))
        return await handle(request)
    except Exception as failure:
        refusal = as_refusal(failure)
    # A person who has followed a link is sent on to the browser client, which explains in their own language.
    status, first = _STATUS.get(refusal.code, 404), request["path"].split("/")[1].lower()
    mistyped = refusal.key == "not_found" and first != "api" and "text/html" in request.headers.get("accept", "")
    if first in PAGES or mistyped:
        return unfurling_page(request, "kabal", "Competitive solitaire.", 200 if status == 401 else status)
    response = refused(status, refusal)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _wrong_method(request: Request, failure: Exception) -> Response:
    allowed = (cast(HTTPException, failure).headers or {})["Allow"]
    response = refused(405, Refusal.of("malformed_message.http_method", methods=allowed))
    response.headers["Allow"] = allowed
    return response


async def _no_upgrade(request: Request) -> Response:
    """uvicorn hands a request that does ask for a socket to websocket.py."""
    response = refused(426, Refusal.of("malformed_message.no_upgrade"))
    response.headers.update({"Connection": "Upgrade", "Upgrade": "websocket"})
    return response
