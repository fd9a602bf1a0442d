"""uvicorn, with the limits that it lacks: on the connections from one address, and on how slow a client may be."""

import asyncio
import errno
import os
import socket
import sys
from contextlib import ExitStack
from email.utils import formatdate
from functools import partial
from http import HTTPStatus
from typing import Any, Final, cast

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from kabal_engine import Refusal
from kabal_server.core.settings import ServerSettings
from kabal_server.core.web import refused

from . import proxies
from .http_app import MAX_HEAD_BYTES, PATIENCE
from .websocket import CLOSE_SECONDS, Services, WebSocket

KEEP_ALIVE_SECONDS: Final = 10
"""httpx and the proxies in deploy/ give up an idle connection sooner, and so never use one that is being closed."""
_BACKLOG: Final = 4096


class HttpServer:
    """It is bound first, so that its port is known, and serves later.

    uvicorn's own `serve` would take over the process's signals, and close the sockets before their moves are answered.
    """

    def __init__(self, settings: ServerSettings) -> None:
        self._host, self._port = settings.host.strip("[]"), settings.port
        self._state = ServerState()
        self._listening = ExitStack()

    @property
    def url(self) -> str:
        return self._url(self._host)

    @property
    def own_url(self) -> str:
        """Where a process on this machine reaches it."""
        return self._url("127.0.0.1" if self._host in ("0.0.0.0", "::") else self._host)

    async def bind(self) -> None:
        host, port = self._host, self._port
        try:
            self._sockets = await _bound(host, port)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Refusal.of("port_in_use", host=host, port=port) from None
            named = isinstance(error, socket.gaierror) or not error.errno
            cause = (error.strerror if named else os.strerror(error.errno or 0)) or str(error)
            raise Refusal.of("cannot_listen", host=host, port=port, cause=cause) from None
        self._port = self._sockets[0].getsockname()[1]
        for bound in self._sockets:
            self._listening.enter_context(bound)

    async def serve(self, app: ASGIApp, services: Services) -> None:
        config = uvicorn.Config(
            app,
            http=cast(Any, partial(_Connection, services)),
            ws=cast(Any, partial(WebSocket, services)),
            lifespan="off",
            workers=1,
            backlog=_BACKLOG,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            h11_max_incomplete_event_size=MAX_HEAD_BYTES,
            proxy_headers=False,  # It would not reach the sockets. See proxies.py.
            server_header=False,
            log_config=None,
            log_level="error",  # Anyone can cause a warning, and must not be able to fill the log.
            access_log=False,  # Addresses hold codes.
        )
        config.load()
        server = uvicorn.Server(config)
        server.server_state, server.lifespan = self._state, config.lifespan_class(config)
        await server.startup(self._sockets)
        for listening in server.servers:
            self._listening.callback(listening.close)
        self._listening.callback(asyncio.create_task(_keep_date_header_current(server)).cancel)

    def count_connections(self) -> int:
        return len(self._state.connections)

    def stop_accepting(self) -> None:
        """Neither connections, requests nor messages."""
        self._state.lame_duck = True
        self._listening.close()
        for connection in list(self._state.connections):
            if isinstance(connection, _Connection):
                connection.shutdown()

    async def close_all(self, seconds: float) -> None:
        connections, loop = self._state.connections, asyncio.get_running_loop()
        for connection in list(connections):
            connection.shutdown()
        deadline = loop.time() + seconds
        while connections and loop.time() < deadline:  # noqa: ASYNC110 - uvicorn has no event for it
            await asyncio.sleep(0.002)
        for connection in list(connections):
            connection.transport.abort()

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"


async def _keep_date_header_current(server: uvicorn.Server) -> None:
    """uvicorn's own loop does it once a second too, but wakes ten times to do so."""
    while not await server.on_tick(0):  # noqa: ASYNC110
        await asyncio.sleep(1)


async def _bound(host: str, port: int) -> list[socket.socket]:
    if host == "::" and socket.has_dualstack_ipv6():  # Left to itself, asyncio makes this address refuse IPv4.
        both = socket.create_server((host, port), family=socket.AF_INET6, backlog=_BACKLOG, dualstack_ipv6=True)
        both.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return [both]
    async with await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port, start_serving=False) as it:
        return [bound.dup() for bound in it.sockets]


class _Connection(H11Protocol):
    def __init__(self, services: Services, **uvicorns: Any) -> None:
        super().__init__(**uvicorns)
        self._limits, self._settings = services.limits, services.settings
        self._address: str | None = None
        """Set while it counts against that address. A proxy's does not: each of its requests counts instead."""
        self._refused = False
        self._timer = self.loop.call_later(self._settings.hello_seconds, self._time_out)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        peer = self.client[0] if self.client else ""
        if len(self.connections) > self._settings.max_connections:
            transport.abort()
        elif not proxies.is_proxy(self._settings, peer):
            if self._limits.enter(address := proxies.client_address(self._settings, peer)):
                self._address = address
            else:
                transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._leave()

    def data_received(self, data: bytes) -> None:
        if not self._refused:
            super().data_received(data)

    def eof_received(self) -> bool:  # type: ignore[override]
        """A client may close its half as soon as it has asked, and is still owed its answer."""
        self.shutdown()
        return True

    def on_response_complete(self) -> None:
        # uvicorn's own timer ends at the next request's first byte, and waits for ever on a client that does not read.
        self._allow(KEEP_ALIVE_SECONDS + self._settings.hello_seconds)
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        if self.flow.write_paused:  # The socket would not learn that its client has stopped reading.
            self.transport.abort()
        elif event.http_version == b"1.0":  # Which is what nginx speaks unless it is told otherwise.
            self._refuse(505, Refusal.of("malformed_message.no_upgrade"))
        else:
            self._leave()
            super().handle_websocket_upgrade(event)
            if early_frames := self.conn.trailing_data[0]:
                cast(WebSocket, self.transport.get_protocol()).data_received(early_frames)

    def send_400_response(self, msg: str) -> None:
        """uvicorn calls it while it handles h11's error, and would not name the cause."""
        error = cast(h11.RemoteProtocolError, sys.exception())
        if error.error_status_hint == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
            self._refuse(431, Refusal.of("malformed_message.http_head", limit=MAX_HEAD_BYTES))
        else:
            fault = str(error).partition(":")[0]  # The rest may quote a header, which may hold a cookie.
            self._refuse(error.error_status_hint, Refusal.of("malformed_message.http", fault=fault))

    def _refuse(self, status: int, refusal: Refusal) -> None:
        self._refused = True
        if self.cycle:
            self.cycle.disconnected = self.cycle.response_complete = True
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            answer = refused(status, refusal)
            headers = [*answer.headers.items(), ("date", formatdate(usegmt=True)), ("connection", "close")]
            head = h11.Response(status_code=status, reason=HTTPStatus(status).phrase, headers=headers)
            self.transport.write(self.conn.send(head) + answer.body)
        # It is not closed at once, or unread input could make the kernel throw the answer away.
        self._allow(CLOSE_SECONDS)

    def shutdown(self) -> None:
        if self._refused:
            self.transport.close()
        else:
            super().shutdown()

    def _time_out(self) -> None:
        if self.cycle and not self.cycle.response_complete:  # The app answers within this, if only with a 503.
            seconds = PATIENCE * self._settings.hello_seconds + CLOSE_SECONDS
            self._timer = self.loop.call_later(seconds, self.transport.abort)
        else:
            self.transport.abort()

    def _allow(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self.loop.call_later(seconds, self._time_out)

    def _leave(self) -> None:
        self._timer.cancel()
        if self._address is not None:
            self._limits.leave(self._address)
            self._address = None
