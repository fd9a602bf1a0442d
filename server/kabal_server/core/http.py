"""HTTP requests and responses as plain values, so that routes are plain functions."""

from dataclasses import dataclass, field, replace
from http.cookies import SimpleCookie
from typing import NamedTuple, Self

from pydantic import BaseModel

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import Error

from .origin import Origin


class HttpRequest(NamedTuple):
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    """Names in lower case."""
    address: str
    method: str = "GET"
    body: bytes = b""
    own_page: bool = False
    """Whether its Origin is this server's own site. Browsers give one with every POST and every socket."""
    peer: str | None = None
    """The address that it came straight from. None if a proxy has passed it on."""
    player_id: str = ""
    """Whom its token names, once `net/access.py` has admitted it."""

    @property
    def token(self) -> str | None:
        """A page sends it in a header of our own, which leaves `Authorization` to a proxy that asks for a password."""
        scheme, _, token = self.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else self.headers.get("kabal-token")

    @property
    def site(self) -> str:
        """As the reader reached it. The headers need no trust, for the answer goes only to whoever sent them."""
        forwarded = {name: self.headers.get(f"x-forwarded-{name}", "").partition(",")[0] for name in ("proto", "host")}
        scheme = "https" if forwarded["proto"] == "https" else "http"
        return str(Origin.read(f"{scheme}://{forwarded['host'] or self.headers.get('host', '')}") or "")

    @property
    def cookies(self) -> dict[str, str]:
        # Not SimpleCookie, which drops them all if another program on this host has set one that it dislikes.
        pairs = (pair.partition("=") for pair in reversed(self.headers.get("cookie", "").split(";")))
        return {name.strip(): value.strip() for name, equals, value in pairs if equals}

    @property
    def steps(self) -> list[str]:
        return self.path.strip("/").split("/")


@dataclass(frozen=True, slots=True)
class HttpResponse:
    status: int
    body: bytes
    content_type: str = "text/plain; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def json(cls, content: BaseModel | bytes, status: int = 200) -> Self:
        body = content if isinstance(content, bytes) else encode(content)
        return cls(status, body, "application/json", {"Access-Control-Allow-Origin": "*"})

    @classmethod
    def error(cls, status: int, refusal: Refusal) -> Self:
        return cls.json(Error.of(refusal), status)

    def with_header(self, name: str, value: str) -> Self:
        return replace(self, headers={**self.headers, name: value})

    def with_cookie(self, request: HttpRequest, name: str, value: str, *, seconds: int, path: str = "/") -> Self:
        """One that no script can read and no other site's page can send. 0 seconds removes it."""
        cookie = SimpleCookie({name: value})[name]
        secure = request.headers.get("origin", "").startswith("https:")
        cookie.update({"path": path, "max-age": str(seconds), "samesite": "Strict"})
        cookie["httponly"], cookie["secure"] = True, secure
        return self.with_header("Set-Cookie", cookie.OutputString()).with_header("Cache-Control", "no-store")
