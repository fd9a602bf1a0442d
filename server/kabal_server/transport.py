"""Sockets. The only module of the server that knows `websockets`.

It drives that library's sans-I/O core from an asyncio.Protocol: a move is handled inside `data_received`,
with no task, queue or future for each connection.
"""

import asyncio
import logging
from http import HTTPStatus
from typing import Final, cast
from urllib.parse import parse_qsl, unquote

from websockets.datastructures import Headers
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from .http import HttpRequest, HttpResponse
from .node import Node
from .routes import respond
from .session import Session

log = logging.getLogger("kabal")

# At debug level the library logs every frame, tokens included.
_LIBRARY_LOG: Final = logging.getLogger("kabal.websockets")
_LIBRARY_LOG.setLevel(logging.WARNING)

CLOSE_SECONDS: Final = 2
"""How long a peer has to finish closing."""


class Listener:
    """The listening socket and its connections."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.connections: set[Connection] = set()

    async def open(self) -> int:
        """Returns the port."""
        settings, loop = self.node.settings, asyncio.get_running_loop()
        self._server = await loop.create_server(
            lambda: Connection(self), settings.host, settings.port, backlog=4096, start_serving=False
        )
        return int(self._server.sockets[0].getsockname()[1])

    async def serve(self) -> None:
        await self._server.start_serving()

    def stop_accepting(self) -> None:
        self._server.close()

    def close_all(self, reason: str) -> None:
        for connection in list(self.connections):
            connection.close(reason, CloseCode.GOING_AWAY)

    def abort_all(self) -> None:
        for connection in list(self.connections):
            connection.abort()


class Connection(asyncio.Protocol):
    __slots__ = ("_fragments", "_heard", "_listener", "_loop", "_session", "_timer", "_transport", "_ws")

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._loop = asyncio.get_running_loop()
        self._ws = ServerProtocol(max_size=listener.node.settings.max_message_bytes, logger=_LIBRARY_LOG)
        self._session: Session | None = None
        self._fragments = b""
        self._heard = self._loop.time()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._listener.connections.add(self)
        self._timer = self._loop.call_later(self._listener.node.settings.hello_seconds, self._check_greeted)

    def data_received(self, data: bytes) -> None:
        ws = self._ws
        self._heard = self._loop.time()
        ws.receive_data(data)
        for event in ws.events_received():
            if isinstance(event, Frame):
                self._on_frame(event)
            elif isinstance(event, Request):
                self._on_request(event)
        if ws.writes:
            self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._listener.connections.discard(self)
        if self._session:
            self._session.lost(silent_ms=round((self._loop.time() - self._heard) * 1000))

    def send(self, frame: bytes) -> None:
        if self._ws.state is OPEN:
            self._ws.send_text(frame)
            self._flush()

    def close(self, reason: str, code: CloseCode = CloseCode.POLICY_VIOLATION) -> None:
        if self._ws.state is OPEN:
            self._ws.send_close(code, reason)
            self._flush()
        self._abort_after(CLOSE_SECONDS)

    def abort(self) -> None:
        self._transport.abort()

    def _on_frame(self, frame: Frame) -> None:
        if frame.opcode > Opcode.BINARY or not self._session:
            return
        self._fragments += frame.data
        if frame.fin:
            message, self._fragments = self._fragments, b""
            self._session.receive(message)

    def _on_request(self, request: Request) -> None:
        path, _, query = request.path.partition("?")
        if path == "/ws":
            response = self._ws.accept(request)
            if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                self._session = Session(self._listener.node, self)
            self._respond(response)
        else:
            headers = {name.lower(): value for name, value in request.headers.raw_items()}
            asked = HttpRequest(unquote(path), dict(parse_qsl(query)), headers)
            self._listener.node.tasks.spawn(self._serve_http(request.method, asked))

    async def _serve_http(self, method: str, request: HttpRequest) -> None:
        if method in ("GET", "HEAD"):
            try:
                answer = await respond(self._listener.node, request)
            except Exception:
                log.exception("An HTTP request failed")
                answer = HttpResponse.error(500, "internal_error", "Something went wrong in the server.")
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
        transport, settings = self._transport, self._listener.node.settings
        for data in self._ws.data_to_send():
            if transport.is_closing():
                return
            if not data:
                # Half-close, so that unread input cannot make the kernel throw our last words away.
                transport.write_eof()
                self._abort_after(CLOSE_SECONDS if self._session else settings.hello_seconds)
            elif transport.get_write_buffer_size() > settings.max_unsent_bytes:
                transport.abort()
            else:
                transport.write(data)

    def _check_greeted(self) -> None:
        if not self._session:
            self.abort()
        elif self._session.player_id or self._session.busy:
            self._keep_alive()
        else:
            self._session.dismiss("hello_required", "No 'hello' came in time.")

    def _keep_alive(self) -> None:
        interval = self._listener.node.settings.ping_seconds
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
