"""What the features' HTTP handlers share, beside Starlette's requests and responses."""

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import Error

from .origin import Origin


def public_json(content: BaseModel | bytes, status: int = 200) -> Response:
    """Any site's page may read it."""
    body = content if isinstance(content, bytes) else encode(content)
    return Response(body, status, {"Access-Control-Allow-Origin": "*"}, "application/json")


def refused(status: int, refusal: Refusal) -> Response:
    return public_json(Error.of(refusal), status)


def token_of(request: Request) -> str | None:
    """A page sends it in a header of our own, which leaves `Authorization` to a proxy that asks for a password."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.headers.get("kabal-token")


def site_of(request: Request) -> str:
    """As the reader reached it. The headers need no trust, for the answer goes only to whoever sent them."""
    proto, host = (request.headers.get(f"x-forwarded-{name}", "").partition(",")[0] for name in ("proto", "host"))
    scheme = "https" if proto == "https" else "http"
    return str(Origin.read(f"{scheme}://{host or request.headers.get('host', '')}") or "")
