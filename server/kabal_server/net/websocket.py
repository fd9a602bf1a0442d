"""A WebSocket, from its handshake on. The only module of the server that knows `websockets`.

uvicorn hands it the connection, and it drives that library's sans-I/O protocol: a move is handled inside
`data_received`, with no task, queue or future for each socket.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, cast

from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import Error
from kabal_server.core.clock import Clock
from kabal_server.core.settings import ServerSettings

from . import proxies
from .limits.addresses import AddressLimits
from .limits.throttle import Throttle
from .origins import Origins
from .session import Session, Socket

# At debug level the library logs every frame, tokens included.
_LIBRARY_LOG: Final = logging.getLogger("kabal.websockets")
_LIBRARY_LOG.setLevel(logging.WARNING)

CLOSE_SECONDS: Final = 2
"""How long a peer has to finish closing."""
_SLICE: Final = 16_384
"""How much is parsed before looking again at whether the connection is still wanted."""
_OPEN, _TEXT = State.OPEN, Opcode.TEXT


@dataclass(frozen=True, slots=True)
class Services:
    """What connections are served with."""

    new_session: Callable[[Socket, str], Session]
    """Given the socket and the client's address."""
    origins: Origins
    limits: AddressLimits
    clock: Clock
    settings: ServerSettings


class WebSocket(asyncio.Protocol):
    __slots__ = (
        "_binary",
        "_fragments",
        "_heard",
        "_loop",
        "_server",
        "_services",
        "_session",
        "_settings",
        "_stalled",
        "_throttle",
        "_timer",
        "_ws",
        "transport",
    )

    def __init__(self, services: Services, server_state: ServerState, **_: object) -> None:
        self._services, self._settings, self._server = services, services.settings, server_state
        self._loop = asyncio.get_running_loop()
        self._ws = ServerProtocol(max_size=self._settings.max_message_bytes, logger=_LIBRARY_LOG)
        self._session: Session | None = None
        self._throttle: Throttle | None = None
        self._binary = False
        self._fragments = b""
        self._stalled: int | None = None
        """While the peer is not keeping up: how much more has been written since."""
        self._heard = self._loop.time()
        self._timer = self._loop.call_later(self._settings.hello_seconds, self._check_greeted)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(self._settings.max_unsent_bytes, self._settings.max_unsent_bytes)
        self._server.connections.add(cast(Any, self))

    def data_received(self, data: bytes) -> None:
        ws = self._ws
        self._heard = self._loop.time()
        if len(data) > _SLICE:
            for start in range(0, len(data), _SLICE):
                self.data_received(data[start : start + _SLICE])
                if ws.close_expected():
                    return self.transport.pause_reading()
            return None
        ws.receive_data(data)
        for event in ws.events_received():
            if isinstance(event, Frame):
                self._on_frame(event)
            elif isinstance(event, Request):
                ws.send_response(self._handshake(event))
                event.headers.clear()  # The parser keeps the request for as long as the socket lives.
        return self._flush()

    def pause_writing(self) -> None:
        self._stalled = 0

    def resume_writing(self) -> None:
        self._stalled = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._server.connections.discard(cast(Any, self))
        if self._throttle:
            self._throttle.stop()
        if self._session:
            self._session.lost(silent_ms=round((self._loop.time() - self._heard) * 1000))
        # Break the cycles, so that all this is freed now and not by a full collection.
        self._session = self._throttle = None
        self._ws.parser.close()

    def send(self, frame: bytes) -> None:
        if self._ws.state is _OPEN:
            self._ws.send_text(frame)
            self._flush()

    def ping(self) -> None:
        if self._ws.state is _OPEN:
            self._ws.send_ping(b"")
            self._flush()

    def close(self, reason: str) -> None:
        if self._ws.state is _OPEN:
            self._ws.send_close(CloseCode.GOING_AWAY if self._server.lame_duck else CloseCode.POLICY_VIOLATION, reason)
            self._flush()
            self._abort_after(CLOSE_SECONDS)
        if self._throttle:
            self._throttle.stop()

    def shutdown(self) -> None:
        if self._session:
            self._session.dismiss(Refusal.of("shutting_down"))

    def _handshake(self, request: Request) -> Response:
        services, settings = self._services, self._settings
        headers = {name: ",".join(request.headers.get_all(name)) for name in request.headers}
        peer: str = (self.transport.get_extra_info("peername") or [""])[0]
        address = proxies.client_address(settings, peer, headers.get("x-forwarded-for", ""))
        own_page = services.origins.is_own(headers, proxied=proxies.is_proxy(settings, peer))
        if request.path.partition("?")[0] != "/ws":
            return self._reject(404, Refusal.of("not_found"))
        if not services.origins.admits(headers, own=own_page):
            return self._reject(403, Refusal.of("malformed_message.http_origin"))
        response = self._ws.accept(request)
        if response.status_code == 101:
            if not services.limits.enter(address):
                return self._reject(429, Refusal.of("rate_limited.connections"))
            self._session = services.new_session(self, address)
            if not settings.no_rate_limits:
                self._throttle = Throttle(settings, services.clock, self._session.receive)
        return response

    def _reject(self, status: int, refusal: Refusal) -> Response:
        response = self._ws.reject(status, encode(Error.of(refusal)).decode())
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
        return response

    def _on_frame(self, frame: Frame) -> None:
        message = None
        if frame.opcode is _TEXT and frame.fin:
            self._binary, message = False, bytes(frame.data)
        elif frame.opcode <= Opcode.BINARY:
            if frame.opcode is not Opcode.CONT:
                self._binary = frame.opcode is Opcode.BINARY
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = self._fragments, b""
        elif self._session:
            self._session.heard()
        if self._ws.close_sent is not self._ws.close_rcvd:
            return  # We have said our last.
        if self._session is None or self._server.lame_duck:
            return
        if message and not (self._binary or message.isascii() or self._check_text(message)):
            return
        if self._throttle:
            if not self._throttle.offer(message):
                self._session.dismiss(Refusal.of("rate_limited.flood"))
        elif message is not None:
            self._session.receive(message)

    def _check_text(self, message: bytes) -> bool:
        """Text that is not UTF-8 fails the connection (RFC 6455, 8.1), which the library's core leaves to us."""
        try:
            message.decode()
        except UnicodeDecodeError as error:
            self._ws.fail(CloseCode.INVALID_DATA, f"not UTF-8 at byte {error.start}")
            return False
        return True

    def _flush(self) -> None:
        for data in self._ws.data_to_send():
            if self._stalled is not None:
                self._stalled += len(data)
                if self._stalled > self._settings.max_unsent_bytes:
                    self.transport.abort()
            if self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                self._half_close()

    def _half_close(self) -> None:
        """Not a full close, or unread input could make the kernel throw our last words away."""
        try:
            self.transport.write_eof()
            self._abort_after(CLOSE_SECONDS)
        except OSError:  # The peer has gone already.
            self._abort_after(0)

    def _abort_after(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self.transport.abort)

    def _check_greeted(self) -> None:
        if self._session is None:
            self.transport.abort()
        elif self._session.caller.player_id or self._session.caller.onlooker or self._session.busy:
            self._keep_alive()
        else:
            self._session.dismiss(Refusal.of("hello_required.late"))

    def _keep_alive(self) -> None:
        interval = self._settings.ping_seconds
        silent = self._loop.time() - self._heard
        if silent >= 2 * interval:
            return self.transport.abort()
        if silent >= interval:
            self.ping()
        self._timer = self._loop.call_later(interval - silent % interval + 0.01, self._check_greeted)
        return None
