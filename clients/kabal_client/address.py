"""Server addresses, however people write them."""

import ipaddress
import socket
import ssl
from typing import Final
from urllib.parse import urlsplit

from kabal_engine.refusal import Refusal, quoted
from kabal_engine.typed import unwrapped

DEFAULT_SERVER: Final = "http://127.0.0.1:8765"
_SCHEMES: Final = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_NOT_TLS: Final = {
    "WRONG_VERSION_NUMBER",
    "RECORD_LAYER_FAILURE",
    "PACKET_LENGTH_TOO_LONG",
    "UNEXPECTED_EOF_WHILE_READING",
}


def server_url(typed: str) -> str:
    """The one `http(s)://host[:port]` form of an address. A bare host means kabal's own port."""
    text = unwrapped(typed)
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port, scheme = parts.hostname, parts.port, _SCHEMES.get(parts.scheme)
    except ValueError:
        host = None
    if not host or not scheme or not host.isprintable() or " " in host:
        raise Refusal.of("bad_address", text=quoted(typed), example=DEFAULT_SERVER)
    if port is None and "://" not in text:
        port = urlsplit(DEFAULT_SERVER).port
    if port == 443 and "://" not in text:
        scheme = "https"
    # One spelling, so that both names find the same remembered token. But a certificate is for the name as typed.
    host = "127.0.0.1" if (scheme, host) == ("http", "localhost") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" if port in (None, 80 if scheme == "http" else 443) else f"{scheme}://{host}:{port}"


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def unreachable(url: str, cause: BaseException) -> Refusal:
    if isinstance(cause, ssl.SSLCertVerificationError):
        return Refusal.of("unreachable.certificate", server=url, fault=cause.verify_message.rstrip("."))
    if _behind_socks(url) and not isinstance(cause, ssl.SSLError):
        return Refusal.of("unreachable.socks", server=url, host=urlsplit(url).hostname)
    if isinstance(cause, ConnectionRefusedError):
        return Refusal.of("unreachable.not_listening", server=url)
    if isinstance(cause, socket.gaierror):
        return Refusal.of("unreachable.no_such_host", server=url)
    hung_up = isinstance(cause, ConnectionResetError | EOFError)
    if url.startswith("https:") and (hung_up or getattr(cause, "reason", None) in _NOT_TLS):
        return Refusal.of("unreachable.not_tls", server=url, plain=url.replace("https:", "http:", 1))
    if hung_up:
        return Refusal.of("unreachable.hung_up", server=url, secure=url.replace("http:", "https:", 1))
    if not str(cause):
        return Refusal.of("unreachable.no_answer", server=url)
    return Refusal.of("unreachable.fault", server=url, fault=str(cause))


def proxy_for(url: str) -> str | None:
    proxy = _proxies(url).get(urlsplit(url).scheme)
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _proxies(url: str) -> dict[str, str]:
    from urllib.request import getproxies, proxy_bypass

    return {} if is_loopback(url) or proxy_bypass(urlsplit(url).netloc) else getproxies()


def _behind_socks(url: str) -> bool:
    # The WebSocket library uses no "all" proxy.
    proxies = [
        (name, proxy) for name, proxy in _proxies(url).items() if name in ("ws", "wss", "socks", "https", "http")
    ]
    return any(name == "socks" or proxy.lower().startswith("socks") for name, proxy in proxies)
