"""Takes each HTTP request to what answers it: a feature's path, a public query, or the browser client's files."""

from contextlib import nullcontext
from typing import Final, cast

from pydantic import ValidationError

from kabal_engine import Refusal
from kabal_protocol.codec import describe
from kabal_protocol.requests import BaseRequest, Request
from kabal_server.core.http import HttpRequest, HttpResponse
from kabal_server.core.routing import Caller, Path, Query, Router

from .calls import Calls
from .limits.addresses import AddressLimits
from .site import Site

_STATUS: Final = {
    **dict.fromkeys(("malformed_message", "malformed_move", "illegal_move"), 400),
    "still_open": 403,
    "rate_limited": 429,
    "unavailable": 503,
}


class HttpRoutes:
    def __init__(self, router: Router, calls: Calls, limits: AddressLimits, site: Site) -> None:
        self._paths, self._calls, self._limits, self._site = router.paths, calls, limits, site
        self._queries = {
            f"/api/{request.model_fields['type'].default}": (request, route)
            for request, route in router.requests.items()
            if isinstance(route, Query) and not route.private
        }

    def methods(self, request: HttpRequest) -> tuple[str, ...]:
        """Those that its path takes."""
        handled = self._handlers(request) or ("GET",)
        return (*handled, "HEAD") if "GET" in handled else (*handled,)

    async def respond(self, request: HttpRequest) -> HttpResponse:
        try:
            return await self._route(request)
        except Refusal as refusal:
            return HttpResponse.error(_STATUS.get(refusal.code, 404), refusal)

    def _handlers(self, request: HttpRequest) -> dict[str, Path]:
        *folders, last = ["", *request.steps]
        wild = self._paths.get("/".join([*folders, "*"]), {}) if last.isalnum() else {}
        return self._paths.get("/".join([*folders, last]), wild)

    async def _route(self, request: HttpRequest) -> HttpResponse:
        if path := self._handlers(request).get("GET" if request.method == "HEAD" else request.method):
            return await self._visit(path, request)
        if (whole := "/".join(["", *request.steps])) in self._queries:
            asked, query = self._queries[whole]
            return HttpResponse.json(await self._calls.query(query, _read(asked, request), Caller(), request.address))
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


def _read(asked: type[BaseRequest], request: HttpRequest) -> Request:
    try:
        return cast(Request, asked.model_validate(request.query, strict=False))
    except ValidationError as error:
        raise Refusal.of("malformed_message.in_query", fault=describe(error)) from None
