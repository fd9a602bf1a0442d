"""The listening socket. It is bound first, so that its port is known, and serves later."""

import asyncio
import errno
import os
import socket
from contextlib import suppress
from functools import partial

from kabal_engine import Refusal
from kabal_server.core.settings import ServerSettings

from .connection import Connections, Services
from .http_connection import HttpConnection


class Listener:
    def __init__(self, settings: ServerSettings) -> None:
        self._host, self._port = settings.host.strip("[]"), settings.port
        self.connections = Connections()

    @property
    def url(self) -> str:
        return self._url(self._host)

    @property
    def own_url(self) -> str:
        """Where a process on this machine reaches it."""
        return self._url("127.0.0.1" if self._host in ("0.0.0.0", "::") else self._host)

    async def bind(self) -> None:
        host, port = self._host, self._port
        create = partial(asyncio.get_running_loop().create_server, self._accept, backlog=4096, start_serving=False)
        try:
            self._server = await (create(sock=_dual_stack(port)) if host == "::" else create(host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Refusal.of("port_in_use", host=host, port=port) from None
            named = isinstance(error, socket.gaierror) or not error.errno
            cause = (error.strerror if named else os.strerror(error.errno or 0)) or str(error)
            raise Refusal.of("cannot_listen", host=host, port=port, cause=cause) from None

    async def serve(self, services: Services) -> None:
        self._services = services
        await self._server.start_serving()

    def stop_accepting(self) -> None:
        """Neither connections nor messages."""
        self.connections.closing = True
        self._server.close()

    async def close_all(self, seconds: float) -> None:
        for connection in list(self.connections):
            connection.say_goodbye()
        if self.connections:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.connections.emptied.wait(), seconds)
        for connection in list(self.connections):
            connection.abort()

    def _accept(self) -> HttpConnection:
        return HttpConnection(self.connections, self._services)

    def _url(self, host: str) -> str:
        port = self._server.sockets[0].getsockname()[1]
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _dual_stack(port: int) -> socket.socket:
    """Left to itself, asyncio makes a socket on `::` refuse IPv4."""
    bound = socket.socket(socket.AF_INET6, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        if os.name == "posix":  # On Windows it would let two servers share the port.
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(("::", port))
    except OSError:
        bound.close()
        raise
    return bound
