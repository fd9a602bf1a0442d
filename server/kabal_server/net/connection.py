"""What every connection has, whether it speaks HTTP or WebSocket: a transport, a timer and a place in the count."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from kabal_server.core.clock import Clock
from kabal_server.core.settings import ServerSettings
from kabal_server.core.tasks import Tasks

from .limits.addresses import AddressLimits
from .origins import Origins
from .routes import HttpRoutes
from .session import Session, Socket

SLICE: Final = 16_384
"""How much is parsed before looking again at whether the connection is still wanted."""


@dataclass(frozen=True, slots=True)
class Services:
    """What connections are served with."""

    new_session: Callable[[Socket, str], Session]
    """Given the socket and the client's address."""
    routes: HttpRoutes
    origins: Origins
    limits: AddressLimits
    tasks: Tasks
    clock: Clock
    settings: ServerSettings


class Connections(set["Connection"]):
    """All that are open on one node."""

    def __init__(self) -> None:
        self.closing = False
        self.emptied = asyncio.Event()


class Connection(asyncio.Protocol):
    __slots__ = ("_address", "_connections", "_loop", "_services", "_timer", "_transport")
    _transport: asyncio.Transport
    _timer: asyncio.TimerHandle

    def __init__(self, connections: Connections, services: Services, address: str | None = None) -> None:
        self._connections, self._services = connections, services
        self._loop = asyncio.get_running_loop()
        self._address = address
        """Set once it has been counted against that address."""

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        if self._connections.closing and not self._connections:
            self._connections.emptied.set()
        if self._address is not None:
            self._services.limits.leave(self._address)

    def say_goodbye(self) -> None:
        self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    def _enter(self, transport: asyncio.Transport, when_late: Callable[[], None]) -> None:
        self._transport = transport
        self._timer = self._loop.call_later(self._services.settings.hello_seconds, when_late)
        self._connections.add(self)

    def _leave(self) -> None:
        self._timer.cancel()
        self._connections.discard(self)

    def _abort_after(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self.abort)

    def _half_close(self, seconds: float) -> None:
        """Not a full close, or unread input could make the kernel throw our last words away."""
        try:
            self._transport.write_eof()
        except OSError:  # The peer has gone already.
            seconds = 0
        self._abort_after(seconds)
