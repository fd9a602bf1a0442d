"""Keeps a browser's token in a cookie, which outlives script storage: Safari clears that after seven days away.

The cookie proves nothing by itself. It only gives the token back, to this server's own page, which then says `hello` as
ever. So a request that another site causes can neither act as the player nor change who they are.
"""

from typing import Final, Literal

from pydantic import BaseModel, Field, ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from kabal_engine import Refusal
from kabal_protocol.codec import describe
from kabal_server.core.origin import Origin
from kabal_server.core.routing import Router
from kabal_server.core.web import refused

PATH: Final = "/api/sign-in"
LIFETIME_SECONDS: Final = 400 * 86_400
"""The longest that browsers allow."""


class _Asked(BaseModel):
    action: Literal["keep", "recall", "forget"]
    token: str = Field("", pattern=r"^[0-9a-f]{64}$")


def register(router: Router) -> None:
    @router.path(PATH, method="POST")
    async def sign_in(request: Request) -> Response:
        origin = Origin.read(request.headers.get("origin", ""))
        if origin is None or not (request.state.own_page or request.headers.get("sec-fetch-site") == "same-origin"):
            return refused(403, Refusal.of("malformed_message.own_page_only"))
        try:
            asked = _Asked.model_validate_json(await request.body())
        except ValidationError as error:
            raise Refusal.of("malformed_message.in_query", fault=describe(error)) from None
        name = f"kabal-{origin.port}"  # Browsers share cookies between the ports of a host.
        if asked.action == "recall":
            return _answer(request.cookies.get(name))
        token = asked.token if asked.action == "keep" else ""
        seconds, secure = LIFETIME_SECONDS if token else 0, origin.scheme == "https"
        answer = _answer(None)
        answer.set_cookie(name, token, seconds, path=PATH, secure=secure, httponly=True, samesite="strict")
        return answer


def _answer(token: str | None) -> Response:
    """Unlike the public answers, it does not let other sites read it."""
    return JSONResponse({"token": token}, headers={"Cache-Control": "no-store"})
