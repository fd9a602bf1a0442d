"""Which sites' pages may open a socket, or post."""

import logging
from collections.abc import Callable, Mapping
from typing import Final

from kabal_server.core.origin import Origin

log = logging.getLogger("kabal")
LOG_EVERY_MS: Final = 10_000
"""Anyone can be refused, and must not be able to fill the log by it."""


class Origins:
    def __init__(self, named: list[str], now: Callable[[], int]) -> None:
        self._named, self._now = frozenset(named), now
        self._quiet_until: int | None = None

    def is_own(self, headers: Mapping[str, str], *, proxied: bool) -> bool:
        """Whether the request was made by a page that this server delivered."""
        origin, host = headers.get("origin", ""), headers.get("host", "")
        if host and origin.partition("://")[2] == host:
            return True
        if not (page := Origin.read(origin)):
            return False
        forwarded = headers.get("x-forwarded-host", "").partition(",")[0].strip() if proxied else ""
        if any(name and Origin.read(f"{page.scheme}://{name}") == page for name in (host, forwarded)):
            return True
        # nginx's $host drops the port. A proxy that says no more than that leaves only the name to go by.
        port = headers.get("x-forwarded-port", str(page.port))
        return proxied and not forwarded and port == str(page.port) and host.lower() == page.host

    def admits(self, headers: Mapping[str, str], *, own: bool) -> bool:
        """Programs send no origin. A page must be our own, or one that the operator has named."""
        origin = headers.get("origin")
        if origin is None or own or origin in self._named:
            return True
        if self._quiet_until is None or self._now() >= self._quiet_until:
            self._quiet_until = self._now() + LOG_EVERY_MS
            log.warning(
                "Refused a page from %.200r, which asked for the host %.200r. If the page is yours, name your proxy in "
                "KABAL_PROXIES and have it pass the Host header on, or name the page's site in KABAL_ORIGINS.",
                origin,
                headers.get("host", ""),
            )
        return False
