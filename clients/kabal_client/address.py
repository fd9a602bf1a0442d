"""Server addresses, however people write them."""

import ipaddress
from typing import Final
from urllib.parse import urlsplit

from kabal_engine.refusal import Refusal, quoted

DEFAULT_SERVER: Final = "http://127.0.0.1:8765"
_SCHEMES: Final = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


def server_url(typed: str) -> str:
    """The one `http(s)://host[:port]` form of an address. A bare host means kabal's own port."""
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port, scheme = parts.hostname, parts.port, _SCHEMES.get(parts.scheme)
    except ValueError:
        host = None
    if not host or not scheme or not host.isprintable() or " " in host:
        raise Refusal.of("bad_address", text=quoted(typed), example=DEFAULT_SERVER)
    if port is None and "://" not in text:
        port = urlsplit(DEFAULT_SERVER).port
    # One spelling, so that both names find the same remembered token.
    host = "127.0.0.1" if host == "localhost" else f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" if port in (None, 80 if scheme == "http" else 443) else f"{scheme}://{host}:{port}"


def is_loopback(url: str) -> bool:
    try:
        return ipaddress.ip_address(urlsplit(url).hostname or "").is_loopback
    except ValueError:
        return False


def unreachable(url: str, cause: BaseException) -> Refusal:
    if isinstance(cause, ConnectionRefusedError):
        return Refusal.of("unreachable.not_listening", server=url)
    if not str(cause):
        return Refusal.of("unreachable.no_answer", server=url)
    return Refusal.of("unreachable.fault", server=url, fault=str(cause))
