"""A site's origin, read from any way of writing it and spelled as a browser sends it."""

from typing import Final, NamedTuple, Self
from urllib.parse import urlsplit

_DEFAULT_PORTS: Final = {"http": 80, "https": 443}


class Origin(NamedTuple):
    scheme: str
    host: str
    """In lower case and ASCII. An IPv6 address keeps its brackets."""
    port: int | None

    @classmethod
    def read(cls, address: str) -> Self | None:
        if "://" not in address:
            return None
        try:
            parts = urlsplit(address)
            host, port = parts.hostname or "", parts.port or _DEFAULT_PORTS.get(parts.scheme)
            host = host if host.isascii() else host.encode("idna").decode()
        except ValueError:
            return None
        return cls(parts.scheme, f"[{host}]" if ":" in host else host, port) if parts.scheme and host else None

    def __str__(self) -> str:
        port = "" if self.port == _DEFAULT_PORTS.get(self.scheme) else f":{self.port}"
        return f"{self.scheme}://{self.host}{port}"
