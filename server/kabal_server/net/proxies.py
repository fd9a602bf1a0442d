"""Whose request it is, behind the operator's proxies."""

import ipaddress
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Final

from kabal_server.core.origin import Origin
from kabal_server.core.settings import ServerSettings

_WITH_PORT: Final = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
"""Some balancers write `192.0.2.1:4711` and `[2001:db8::1]:4711`."""
_PROXIES_ADD: Final = ("forwarded", "via", "x-real-ip", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto")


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


def direct_peer(peer: str, headers: Mapping[str, str]) -> str | None:
    """None if a proxy has passed the request on. One on this machine may add no header, but passes on its own name."""
    if any(name in headers for name in _PROXIES_ADD):
        return None
    with suppress(ValueError):
        address, asked_for = _parsed(peer), Origin.read(f"http://{headers.get('host', 'localhost')}")
        if not address.is_loopback or (asked_for and _is_this_machine(asked_for.host)):
            return str(address)
    return None


def _is_this_machine(host: str) -> bool:
    """Raises ValueError for any other name."""
    return host == "localhost" or _parsed(host).is_loopback or _parsed(host).is_unspecified


@lru_cache(maxsize=1024)  # Parsing is slow, and a proxy or a classroom is one address again and again.
def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2]
    address = ipaddress.ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address
