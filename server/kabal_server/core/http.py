"""HTTP requests and responses as plain values, so that routes are plain functions."""

from dataclasses import dataclass, field
from typing import Self

from pydantic import BaseModel

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import Error


@dataclass(frozen=True, slots=True)
class HttpRequest:
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    """Names in lower case."""
    address: str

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
