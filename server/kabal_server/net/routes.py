"""Takes each HTTP request to what answers it: a feature's path, a query, or the browser client's files."""

from contextlib import nullcontext
from typing import Final, cast

from pydantic import ValidationError

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.codec import describe
from kabal_protocol.requests import BaseRequest, Request
from kabal_server.core.http import HttpRequest, HttpResponse
from kabal_server.core.routing import Path, Query, Router
from kabal_server.core.unfurl import PAGES, unfurling_page

from .calls import Calls
from .limits.addresses import AddressLimits
from .site import Site

_STATUS: Final = {
    **dict.fromkeys(("malformed_message", "malformed_move", "illegal_move"), 400),
    **dict.fromkeys(("hello_required", "bad_token", "invitation_needed"), 401),
    **dict.fromkeys(("still_open", "banned", "not_moderator", "not_member"), 403),
    "rate_limited": 429,
    "unavailable": 503,
}


class HttpRoutes:
    def __init__(self, router: Router, calls: Calls, limits: AddressLimits, site: Site) -> None:
        self._paths, self._calls, self._limits, self._site = router.paths, calls, limits, site
        self._queries = {
            f"/api/{request.model_fields['type'].default}": (request, route)
            for request, route in router.requests.items()
            if isinstance(route, Query)
        }

    def methods(self, request: HttpRequest) -> tuple[str, ...]:
        """Those that its path takes."""
        handled = self._paths.get(self._pattern_of(request)) or ("GET",)
        return (*handled, "HEAD") if "GET" in handled else (*handled,)

    async def respond(self, request: HttpRequest) -> HttpResponse:
        try:
            response = await self._route(request)
        except Refusal as refusal:
            response = _refused(request, refusal)
        return response if request.token is None else response.with_header("Cache-Control", "private, no-store")

    def _pattern_of(self, request: HttpRequest) -> str:
        """A link that was typed from a wall may have gained a capital."""
        *folders, last = request.steps
        whole = "/".join(["", *folders, last])
        return whole if whole in self._paths else "/".join(["", *folders, "*"]).lower()

    async def _route(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL can compare no text that holds a NUL.
        if "\0" in request.path:
            raise Refusal.of("not_found")
        if field := next((name for name, value in request.query.items() if "\0" in value), None):
            raise Refusal.of("malformed_message.nul", field=quoted(field))
        pattern = self._pattern_of(request)
        if path := self._paths.get(pattern, {}).get("GET" if request.method == "HEAD" else request.method):
            caller = await self._calls.access.admit_over_http(pattern, request)
            return await self._visit(path, request._replace(player_id=caller.player_id))
        if (whole := "/".join(["", *request.steps])) in self._queries:
            model, query = self._queries[whole]
            asked = _read(model, request)
            caller = await self._calls.access.admit_over_http(model, request, asked)
            return HttpResponse.json(await self._calls.query(query, asked, caller, request.address))
        await self._limits.request(request.address)
        if response := self._site.serve(request):
            return response
        raise Refusal.of("not_found")

    async def _visit(self, path: Path, request: HttpRequest) -> HttpResponse:
        if path.cost in ("query", "guess"):
            async with (
                self._limits.guess(request.address) if path.cost == "guess" else nullcontext(),
                self._limits.query(request.address),
            ):
                return await path.handle(request)
        if path.cost == "request":
            await self._limits.request(request.address)
        return await path.handle(request)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """A person who has followed a link is sent on to the browser client, which explains in their own language."""
    status, first = _STATUS.get(refusal.code, 404), request.steps[0].lower()
    mistyped = refusal.key == "not_found" and first != "api" and "text/html" in request.headers.get("accept", "")
    if first in PAGES or mistyped:
        return unfurling_page(request, "kabal", "Competitive solitaire.", 200 if status == 401 else status)
    response = HttpResponse.error(status, refusal)
    return response.with_header("WWW-Authenticate", "Bearer") if status == 401 else response


def _read(asked: type[BaseRequest], request: HttpRequest) -> Request:
    try:
        return cast(Request, asked.model_validate(request.query, strict=False))
    except ValidationError as error:
        raise Refusal.of("malformed_message.in_query", fault=describe(error)) from None
