"""Keeps a browser's token in a cookie, which outlives script storage: Safari clears that after seven days away.

The cookie proves nothing by itself. It only gives the token back, to this server's own page, which then says `hello` as
ever. So a request that another site causes can neither act as the player nor change who they are.
"""

import json
from typing import Final, Literal

from pydantic import BaseModel, Field, ValidationError

from kabal_engine import Refusal
from kabal_protocol.codec import describe
from kabal_server.core.http import HttpRequest, HttpResponse
from kabal_server.core.origin import Origin
from kabal_server.core.routing import Router

PATH: Final = "/api/sign-in"
LIFETIME_SECONDS: Final = 400 * 86_400
"""The longest that browsers allow."""


class _Asked(BaseModel):
    action: Literal["keep", "recall", "forget"]
    token: str = Field("", pattern=r"^[0-9a-f]{64}$")


def register(router: Router) -> None:
    @router.path(PATH, cost="request", method="POST")
    async def sign_in(request: HttpRequest) -> HttpResponse:
        origin = Origin.read(request.headers.get("origin", ""))
        if origin is None or not (request.own_page or request.headers.get("sec-fetch-site") == "same-origin"):
            return HttpResponse.error(403, Refusal.of("malformed_message.own_page_only"))
        try:
            asked = _Asked.model_validate_json(request.body)
        except ValidationError as error:
            raise Refusal.of("malformed_message.in_query", fault=describe(error)) from None
        name = f"kabal-{origin.port}"  # Browsers share cookies between the ports of a host.
        if asked.action == "recall":
            return _answer(request.cookies.get(name))
        token = asked.token if asked.action == "keep" else ""
        return _answer(None).with_cookie(request, name, token, seconds=LIFETIME_SECONDS if token else 0, path=PATH)


def _answer(token: str | None) -> HttpResponse:
    """Unlike the public answers, it does not let other sites read it."""
    return HttpResponse(200, json.dumps({"token": token}).encode(), "application/json", {"Cache-Control": "no-store"})
