"""An open WebSocket. The only module of the server that knows `websockets`.

It drives that library's sans-I/O core from an asyncio.Protocol: a move is handled inside `data_received`,
with no task, queue or future for each connection.
"""

import asyncio
import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import CLOSING, OPEN, SERVER, Protocol
from websockets.utils import accept_key

from kabal_engine import Refusal
from kabal_server.core.http import HttpResponse

from .connection import SLICE, Connection, Connections, Services
from .limits.throttle import Throttle
from .session import Session

# At debug level the library logs every frame, tokens included.
_LIBRARY_LOG: Final = logging.getLogger("kabal.websockets")
_LIBRARY_LOG.setLevel(logging.WARNING)

_SHORT_HEADERS: Final = [Frame(Opcode.TEXT, bytes(size)).serialize(mask=False)[:2] for size in range(126)]
"""Made once: framing a short answer afresh costs as much as checking its move."""
_LONGER_HEADER: Final = Frame(Opcode.TEXT, bytes(126)).serialize(mask=False)[:2]
"""The length follows it, in two bytes."""
_SHORT_FRAMES: Final = {6 + size: bytes([0x81, 0x80 | size]) for size in range(126)}
"""By its length, how a client's whole text frame begins."""
_PING: Final = Frame(Opcode.PING, b"").serialize(mask=False)
_PONG_HEADER: Final = bytes([0x8A, 0x80])
"""A client's answer to that is this and a mask. Everyone who thinks for a few seconds is pinged."""
_KEY: Final = re.compile(r"[A-Za-z0-9+/]{22}==")
_ACCEPTED: Final = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %b\r\n\r\n"
)
CLOSE_SECONDS: Final = 2
"""How long a peer has to finish closing."""


def refuse_handshake(headers: Mapping[str, str]) -> HttpResponse | None:
    """None if a socket may be opened (RFC 6455, 4.2.1). The library's own check would parse the headers again."""
    options = headers.get("connection", "").lower().replace(",", " ").split()
    if "upgrade" not in options or headers.get("upgrade", "").lower() != "websocket":
        status, refusal = 426, Refusal.of("malformed_message.no_upgrade")
    elif headers.get("sec-websocket-version") != "13" or not _KEY.fullmatch(headers.get("sec-websocket-key", "")):
        status, refusal = 400, Refusal.of("malformed_message.handshake")
    else:
        return None
    wanted = {"Connection": "close, Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    return replace(HttpResponse.error(status, refusal), headers=wanted)


class WebSocket(Connection):
    __slots__ = (
        "_binary",
        "_fragments",
        "_heard",
        "_session",
        "_settings",
        "_stalled",
        "_throttle",
        "_unparsed",
        "_ws",
    )

    def __init__(self, connections: Connections, services: Services, address: str) -> None:
        super().__init__(connections, services, address)
        self._settings = services.settings
        self._ws = Protocol(SERVER, max_size=self._settings.max_message_bytes, logger=_LIBRARY_LOG)
        self._session: Session | None = None
        self._throttle: Throttle | None = None
        self._binary = False
        self._fragments = b""
        self._unparsed = 0
        """Bytes that the parser has been given since the end of its last frame."""
        self._stalled: int | None = None
        """While the peer is not keeping up: how much more has been written since."""
        self._heard = self._loop.time()

    def take_over(self, transport: asyncio.Transport, key: str) -> None:
        services, settings = self._services, self._settings
        self._enter(transport, self._check_greeted)
        transport.set_protocol(self)
        transport.set_write_buffer_limits(settings.max_unsent_bytes, settings.max_unsent_bytes)
        self._write(_ACCEPTED % accept_key(key).encode())
        assert self._address
        self._session = services.new_session(self, self._address)
        if not settings.no_rate_limits:
            self._throttle = Throttle(settings, services.clock, self._session.receive)

    def data_received(self, data: bytes) -> None:
        ws = self._ws
        self._heard = self._loop.time()
        # Nearly every read is exactly one short text frame or a pong, which needs none of the parser's machinery.
        if not self._unparsed and ws.current_size is None and ws.state is OPEN:
            if data[:2] == _SHORT_FRAMES.get(len(data)):
                message = apply_mask(data[6:], data[2:6])
                if message.isascii() or self._check_text(message):
                    self._on_message(message)
                return
            if len(data) == 6 and data[:2] == _PONG_HEADER and self._session:
                self._session.heard()
                self._on_message(None)
                return
        self._unparsed += len(data)
        for start in range(0, len(data), SLICE):
            ws.receive_data(data[start : start + SLICE])
            for event in ws.events_received():
                if isinstance(event, Frame):
                    self._on_frame(event)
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
        super().connection_lost(exc)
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
        if ws.writes or (size := len(frame)) > 0xFFFF:
            ws.send_text(frame)
            self._flush()
        elif size < len(_SHORT_HEADERS):
            self._write(_SHORT_HEADERS[size] + frame)
        else:
            self._write(_LONGER_HEADER + size.to_bytes(2) + frame)

    def ping(self) -> None:
        if self._ws.state is OPEN:
            self._write(_PING)

    def close(self, reason: str) -> None:
        if self._ws.state is OPEN:
            code = CloseCode.GOING_AWAY if self._connections.closing else CloseCode.POLICY_VIOLATION
            self._ws.send_close(code, reason)
            self._flush()
            self._abort_after(CLOSE_SECONDS)
        if self._throttle:
            self._throttle.stop()

    def say_goodbye(self) -> None:
        if self._session:
            self._session.dismiss(Refusal.of("shutting_down"))

    def _on_frame(self, frame: Frame) -> None:
        self._unparsed -= len(frame.data) + (6 if len(frame.data) < 126 else 8)
        message = None
        if frame.opcode <= Opcode.BINARY:
            if frame.opcode is not Opcode.CONT:
                self._binary = frame.opcode is Opcode.BINARY
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = self._fragments, b""
        elif self._session:
            self._session.heard()
        if self._ws.close_sent is not self._ws.close_rcvd:
            return  # We have said our last.
        if message is None or self._binary or self._check_text(message):
            self._on_message(message)

    def _check_text(self, message: bytes) -> bool:
        """Text that is not UTF-8 fails the connection (RFC 6455, 8.1), which the library's core leaves to us."""
        try:
            message.decode()
        except UnicodeDecodeError as error:
            self._ws.fail(CloseCode.INVALID_DATA, f"not UTF-8 at byte {error.start}")
            self._flush()
            return False
        return True

    def _on_message(self, message: bytes | None) -> None:
        if self._session is None or self._connections.closing:
            return
        if self._throttle:
            if not self._throttle.offer(message):
                self._session.dismiss(Refusal.of("rate_limited.flood"))
        elif message is not None:
            self._session.receive(message)

    def _flush(self) -> None:
        for data in self._ws.data_to_send():
            if data:
                self._write(data)
            elif not self._transport.is_closing():
                self._half_close(CLOSE_SECONDS)

    def _write(self, data: bytes) -> None:
        if self._stalled is not None:
            self._stalled += len(data)
            if self._stalled > self._settings.max_unsent_bytes:
                self.abort()
        if not self._transport.is_closing():
            self._transport.write(data)

    def _check_greeted(self) -> None:
        assert self._session
        if self._session.caller.player_id or self._session.caller.onlooker or self._session.busy:
            self._keep_alive()
        else:
            self._session.dismiss(Refusal.of("hello_required.late"))

    def _keep_alive(self) -> None:
        interval = self._settings.ping_seconds
        silent = self._loop.time() - self._heard
        if silent >= 2 * interval:
            return self.abort()
        if silent >= interval:
            self.ping()
        self._timer = self._loop.call_later(interval - silent % interval + 0.01, self._check_greeted)
        return None
