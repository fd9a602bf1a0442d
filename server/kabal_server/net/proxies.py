"""Whose request it is, behind the operator's proxies, and which sites' pages may connect."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from kabal_server.core.settings import ServerSettings


def is_proxy(settings: ServerSettings, address: str) -> bool:
    with suppress(ValueError):
        return any(_parsed(address) in network for network in settings.proxies)
    return False


def client_address(settings: ServerSettings, peer: str, forwarded_for: str = "") -> str:
    """The nearest address that is not one of our own proxies. Anything further off could be made up."""
    hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
    while hops and is_proxy(settings, peer):
        peer = hops.pop()
    try:
        address = _parsed(peer)
    except ValueError:
        return "unknown"
    # One subscriber has a whole IPv6 /64 to choose from.
    return str(address if address.version == 4 else ipaddress.ip_network((int(address), 64), strict=False))


def allows_origin(settings: ServerSettings, origin: str | None, host: str) -> bool:
    """Programs send none. A page must be our own, or one that the operator has named."""
    with suppress(ValueError):
        return origin is None or origin in settings.origins or urlsplit(origin).netloc.lower() == host.lower()
    return False


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address
