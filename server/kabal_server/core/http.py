"""HTTP requests and responses as plain values, so that routes are plain functions."""

from dataclasses import dataclass, field, replace
from http.cookies import SimpleCookie
from typing import NamedTuple, Self

from pydantic import BaseModel

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import Error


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
