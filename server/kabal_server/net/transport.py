"""Sockets. The only module of the server that knows `websockets`.

It drives that library's sans-I/O core from an asyncio.Protocol: a move is handled inside `data_received`,
with no task, queue or future for each connection.
"""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Final, cast
from urllib.parse import parse_qsl, unquote

from websockets.datastructures import Headers
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request, Response
from websockets.protocol import CLOSING, OPEN
from websockets.server import ServerProtocol

from kabal_engine import Refusal
from kabal_server.core.clock import Clock
from kabal_server.core.http import HttpRequest, HttpResponse
from kabal_server.core.settings import ServerSettings
from kabal_server.core.tasks import Tasks

from . import proxies
from .limits.addresses import AddressLimits
from .limits.throttle import Throttle
from .session import Session, Socket

log = logging.getLogger("kabal")

# At debug level the library logs every frame, tokens included.
_LIBRARY_LOG: Final = logging.getLogger("kabal.websockets")
_LIBRARY_LOG.setLevel(logging.WARNING)

_SHORT_HEADERS: Final = [Frame(Opcode.TEXT, bytes(size)).serialize(mask=False)[:2] for size in range(126)]
"""Made once: framing a short answer afresh costs as much as checking its move."""
_SHORT_FRAMES: Final = {6 + size: bytes([0x81, 0x80 | size]) for size in range(126)}
"""By its length, how a client's whole text frame begins."""
SLICE: Final = 16_384
"""How much is parsed before looking again at whether the connection is still wanted."""
CLOSE_SECONDS: Final = 2
"""How long a peer has to finish closing."""


@dataclass(frozen=True, slots=True)
class Services:
    """What connections are served with."""

    new_session: Callable[[Socket, str], Session]
    """Given the socket and the client's address."""
    respond: Callable[[HttpRequest], Awaitable[HttpResponse]]
    limits: AddressLimits
    tasks: Tasks
    clock: Clock


class Listener:
    """The listening socket and its connections. It is bound first, so that its port is known, and serves later."""

    def __init__(self, settings: ServerSettings) -> None:
        self.settings = settings
        self.connections: set[Connection] = set()
        self.closing = False
        self.emptied = asyncio.Event()

    @property
    def url(self) -> str:
        return self._url(self.settings.host)

    @property
    def own_url(self) -> str:
        """Where a process on this machine reaches it."""
        return self._url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.settings.host, self.settings.host))

    async def bind(self) -> None:
        host, port = self.settings.host, self.settings.port
        try:
            self._server = await asyncio.get_running_loop().create_server(
                lambda: Connection(self, self._services), host, port, backlog=4096, start_serving=False
            )
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Refusal.of("port_in_use", host=host, port=port) from None
            named = isinstance(error, socket.gaierror) or not error.errno
            cause = (error.strerror if named else os.strerror(error.errno or 0)) or str(error)
            raise Refusal.of("cannot_listen", host=host, port=port, cause=cause) from None

    async def serve(self, services: Services) -> None:
        self._services = services
        await self._server.start_serving()

    def _url(self, host: str) -> str:
        port = self._server.sockets[0].getsockname()[1]
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    def stop_accepting(self) -> None:
        """Neither connections nor messages."""
        self.closing = True
        self._server.close()

    async def close_all(self, seconds: float) -> None:
        for connection in list(self.connections):
            connection.say_goodbye()
        if self.connections:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.emptied.wait(), seconds)
        for connection in list(self.connections):
            connection.abort()


class Connection(asyncio.Protocol):
    __slots__ = (
        "_address",
        "_fragments",
        "_heard",
        "_listener",
        "_loop",
        "_peer",
        "_services",
        "_session",
        "_settings",
        "_stalled",
        "_throttle",
        "_timer",
        "_transport",
        "_unparsed",
        "_ws",
    )

    def __init__(self, listener: Listener, services: Services) -> None:
        self._listener, self._services, self._settings = listener, services, listener.settings
        self._loop = asyncio.get_running_loop()
        self._ws = ServerProtocol(max_size=self._settings.max_message_bytes, logger=_LIBRARY_LOG)
        self._session: Session | None = None
        self._throttle: Throttle | None = None
        self._address: str | None = None
        """Set once it has been counted against that address."""
        self._fragments = b""
        self._unparsed = 0
        """Bytes that the parser has been given since the end of its last frame."""
        self._stalled: int | None = None
        """While the peer is not keeping up: how much more has been written since."""
        self._heard = self._loop.time()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        listener, settings = self._listener, self._settings
        self._transport = cast(asyncio.Transport, transport)
        self._peer: str = (transport.get_extra_info("peername") or [""])[0]
        self._timer = self._loop.call_later(settings.hello_seconds, self._check_greeted)
        listener.connections.add(self)
        self._transport.set_write_buffer_limits(settings.max_unsent_bytes, settings.max_unsent_bytes)
        # A proxy's connections are counted once their requests say whose they are.
        if len(listener.connections) > settings.max_connections or not (
            proxies.is_proxy(settings, self._peer) or self._admit("")
        ):
            self.abort()

    def data_received(self, data: bytes) -> None:
        ws = self._ws
        self._heard = self._loop.time()
        # Nearly every read is exactly one short text frame, which needs none of the parser's machinery.
        if (
            data[:2] == _SHORT_FRAMES.get(len(data))
            and not self._unparsed
            and ws.current_size is None
            and ws.state is OPEN
        ):
            self._on_message(apply_mask(data[6:], data[2:6]))
            return
        self._unparsed += len(data) if self._session else 0
        for start in range(0, len(data), SLICE):
            ws.receive_data(data[start : start + SLICE])
            for event in ws.events_received():
                if isinstance(event, Frame):
                    self._on_frame(event)
                elif isinstance(event, Request):
                    self._on_request(event)
            if ws.writes:
                self._flush()
            if ws.state is CLOSING and len(data) > SLICE:
                self._transport.pause_reading()
                return

    def pause_writing(self) -> None:
        self._stalled = 0

    def resume_writing(self) -> None:
        self._stalled = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        listener = self._listener
        listener.connections.discard(self)
        if listener.closing and not listener.connections:
            listener.emptied.set()
        if self._address is not None:
            self._services.limits.leave(self._address)
        if self._throttle:
            self._throttle.stop()
        if self._session:
            self._session.lost(silent_ms=round((self._loop.time() - self._heard) * 1000))
        # Break the cycles, so that all this is freed now and not by a full collection.
        self._session = self._throttle = None
        self._ws.parser.close()

    def send(self, frame: bytes) -> None:
        ws = self._ws
        if ws.state is not OPEN:
            return
        if len(frame) < len(_SHORT_HEADERS) and not ws.writes:
            self._write(_SHORT_HEADERS[len(frame)] + frame)
        else:
            ws.send_text(frame)
            self._flush()

    def close(self, reason: str) -> None:
        if self._ws.state is OPEN:
            self._ws.send_close(CloseCode.GOING_AWAY if self._listener.closing else CloseCode.POLICY_VIOLATION, reason)
            self._flush()
            self._abort_after(CLOSE_SECONDS)
        if self._throttle:
            self._throttle.stop()

    def say_goodbye(self) -> None:
        if self._session:
            self._session.dismiss(Refusal.of("shutting_down"))
        else:
            self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    def _admit(self, forwarded_for: str) -> bool:
        if self._address is None:
            address = proxies.client_address(self._settings, self._peer, forwarded_for)
            self._address = address if self._services.limits.enter(address) else None
        return self._address is not None

    def _on_frame(self, frame: Frame) -> None:
        self._unparsed -= len(frame.data) + (6 if len(frame.data) < 126 else 8)
        message = None
        if frame.opcode <= Opcode.BINARY:
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = self._fragments, b""
        if self._ws.close_sent is self._ws.close_rcvd:  # Unless we have said our last.
            self._on_message(message)

    def _on_message(self, message: bytes | None) -> None:
        if self._session is None:
            self.abort()  # Frames before the handshake has been answered.
        elif self._listener.closing:
            return
        elif self._throttle:
            if not self._throttle.offer(message):
                self._session.dismiss(Refusal.of("rate_limited.flood"))
        elif message is not None:
            self._session.receive(message)

    def _on_request(self, request: Request) -> None:
        services, settings, (path, _, query) = self._services, self._settings, request.path.partition("?")
        headers = {name.lower(): ",".join(request.headers.get_all(name)) for name in request.headers}
        if not self._admit(headers.get("x-forwarded-for", "")) or self._address is None:
            self._respond(self._ws.reject(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your address.\n"))
        elif path != "/ws":
            asked = HttpRequest(unquote(path), dict(parse_qsl(query)), headers, self._address)
            services.tasks.spawn(self._serve_http(request.method, asked))
        elif not proxies.allows_origin(settings, headers.get("origin"), headers.get("host", "")):
            self._respond(self._ws.reject(HTTPStatus.FORBIDDEN, "Pages of that origin may not connect.\n"))
        else:
            response = self._ws.accept(request)
            if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                self._session = services.new_session(self, self._address)
                if not settings.no_rate_limits:
                    self._throttle = Throttle(settings, services.clock, self._session.receive)
            self._respond(response)

    async def _serve_http(self, method: str, request: HttpRequest) -> None:
        if method in ("GET", "HEAD"):
            try:
                answer = await self._services.respond(request)
            except Exception:
                log.exception("An HTTP request failed")
                answer = HttpResponse.error(500, Refusal.of("internal_error"))
        else:
            answer = HttpResponse(405, b"Only GET and HEAD are served.\n", headers={"Allow": "GET, HEAD"})
        headers = Headers(
            {
                "Content-Type": answer.content_type,
                "Content-Length": str(len(answer.body)),
                "Connection": "close",
                "X-Content-Type-Options": "nosniff",
                "Cache-Control": "no-cache",
                **answer.headers,
            }
        )
        body = b"" if method == "HEAD" else answer.body
        self._respond(Response(answer.status, HTTPStatus(answer.status).phrase, headers, body))

    def _respond(self, response: Response) -> None:
        # Bytes that follow a request are parsed as frames, and may have ended the connection already.
        if not self._ws.eof_sent:
            self._ws.send_response(response)
        self._flush()

    def _flush(self) -> None:
        for data in self._ws.data_to_send():
            if data:
                self._write(data)
            elif not self._transport.is_closing():
                # Half-close, so that unread input cannot make the kernel throw our last words away.
                self._transport.write_eof()
                self._abort_after(CLOSE_SECONDS if self._session else self._settings.hello_seconds)

    def _write(self, data: bytes) -> None:
        if self._stalled is not None:
            self._stalled += len(data)
            if self._stalled > self._settings.max_unsent_bytes:
                self.abort()
        if not self._transport.is_closing():
            self._transport.write(data)

    def _check_greeted(self) -> None:
        if not self._session:
            self.abort()
        elif self._session.caller.player_id or self._session.busy:
            self._keep_alive()
        else:
            self._session.dismiss(Refusal.of("hello_required.late"))

    def _keep_alive(self) -> None:
        interval = self._settings.ping_seconds
        silent = self._loop.time() - self._heard
        if silent >= 2 * interval:
            return self.abort()
        if silent >= interval and self._ws.state is OPEN:
            self._ws.send_ping(b"")
            self._flush()
        self._timer = self._loop.call_later(interval - silent % interval + 0.01, self._check_greeted)
        return None

    def _abort_after(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self.abort)
