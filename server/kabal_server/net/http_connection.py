"""How every connection begins: one HTTP request, read by h11. It is answered, or else it opens a WebSocket."""

import asyncio
import logging
from email.utils import formatdate
from http import HTTPStatus
from typing import Final, cast
from urllib.parse import parse_qsl, unquote, urlsplit

import h11

from kabal_engine import Refusal
from kabal_server.core.http import HttpRequest, HttpResponse

from . import proxies
from .connection import SLICE, Connection, Connections, Services
from .websocket import WebSocket, refuse_handshake

log = logging.getLogger("kabal")

MAX_HEAD_BYTES: Final = 32_768
_BODILESS: Final = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)


class HttpConnection(Connection):
    __slots__ = ("_head_only", "_http", "_peer", "_peer_done", "_proxied", "_reading", "_request")

    def __init__(self, connections: Connections, services: Services) -> None:
        super().__init__(connections, services)
        self._http = h11.Connection(h11.SERVER, MAX_HEAD_BYTES)
        self._request: HttpRequest | None = None
        self._reading = True
        self._peer_done = self._head_only = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        settings = self._services.settings
        self._enter(cast(asyncio.Transport, transport), self._time_out)
        self._peer: str = (transport.get_extra_info("peername") or [""])[0]
        self._proxied = proxies.is_proxy(settings, self._peer)
        # A proxy's connections are counted once their requests say whose they are.
        if len(self._connections) > settings.max_connections or not (self._proxied or self._admit("")):
            self.abort()

    def data_received(self, data: bytes) -> None:
        try:
            for start in range(0, len(data), SLICE):
                if self._reading:
                    self._http.receive_data(data[start : start + SLICE])
                while self._reading and (event := self._http.next_event()) is not h11.NEED_DATA:
                    if isinstance(event, h11.Request):
                        self._on_head(event)
                    elif isinstance(event, h11.Data):
                        self._on_body(event.data)
                    else:
                        self._on_end(data[start + SLICE :])
        except h11.RemoteProtocolError as error:
            # Its text may quote a header, which may hold a cookie.
            fault = str(error).partition(":")[0]
            if error.error_status_hint == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
                self._refuse(431, Refusal.of("malformed_message.http_head", limit=MAX_HEAD_BYTES))
            else:
                self._refuse(error.error_status_hint, Refusal.of("malformed_message.http", fault=fault))

    def eof_received(self) -> bool:
        """A client may close its half as soon as it has asked, and is still owed its answer."""
        self._peer_done = True
        return not self._reading and not self._answered

    @property
    def _answered(self) -> bool:
        return self._http.our_state not in (h11.IDLE, h11.SEND_RESPONSE)

    def _admit(self, forwarded_for: str) -> str | None:
        if self._address is None:
            address = proxies.client_address(self._services.settings, self._peer, forwarded_for)
            self._address = address if self._services.limits.enter(address) else None
        return self._address

    def _on_head(self, head: h11.Request) -> None:
        method, headers = head.method.decode(), _headers(head)
        self._head_only = method == "HEAD"
        path, _, query = _origin_form(head.target.decode(), headers).partition("?")
        if not (address := self._admit(headers.get("x-forwarded-for", ""))):
            return self._refuse(429, Refusal.of("rate_limited.connections"))
        own_page = self._services.origins.is_own(headers, proxied=self._proxied)
        fields = dict(parse_qsl(query)) if query else {}
        peer = proxies.direct_peer(self._peer, headers)
        request = HttpRequest(unquote(path), fields, headers, address, method, own_page=own_page, peer=peer)
        allowed = ("GET",) if request.path == "/ws" else self._services.routes.methods(request)
        if not head.http_version.startswith(b"1."):
            return self._refuse(505, Refusal.of("malformed_message.http", fault="only HTTP/1.1 and 1.0 are spoken"))
        if method not in allowed:
            refusal = Refusal.of("malformed_message.http_method", methods=", ".join(allowed))
            return self._answer(HttpResponse.error(405, refusal).with_header("Allow", ", ".join(allowed)))
        if (method == "POST" or request.path == "/ws") and not self._services.origins.admits(request):
            return self._refuse(403, Refusal.of("malformed_message.http_origin"))
        if self._http.they_are_waiting_for_100_continue:
            self._transport.write(self._http.send(h11.InformationalResponse(status_code=100, headers=[])))
        self._request = request
        return None

    def _on_body(self, data: bytes) -> None:
        assert self._request
        body, limit = self._request.body + data, self._services.settings.max_message_bytes
        if len(body) > limit:
            self._refuse(413, Refusal.of("malformed_message.http_body", limit=limit))
        else:
            self._request = self._request._replace(body=body)

    def _on_end(self, unread: bytes) -> None:
        assert self._request
        self._reading = False
        if self._request.path == "/ws":
            self._upgrade(self._request, self._http.trailing_data[0] + unread)
        else:
            self._services.tasks.spawn(self._serve(self._request))

    def _upgrade(self, request: HttpRequest, early_frames: bytes) -> None:
        if self._http.their_http_version == b"1.0":  # Which is what nginx speaks unless it is told otherwise.
            return self._refuse(505, Refusal.of("malformed_message.no_upgrade"))
        if refused := refuse_handshake(request.headers):
            return self._answer(refused)
        self._leave()
        socket = WebSocket(self._connections, self._services, request.address)
        socket.take_over(self._transport, request.headers["sec-websocket-key"])
        return socket.data_received(early_frames) if early_frames else None

    async def _serve(self, request: HttpRequest) -> None:
        try:
            self._answer(await self._services.routes.respond(request))
        except Exception:
            log.exception("An HTTP request failed")
            self._refuse(500, Refusal.of("internal_error"))

    def _time_out(self) -> None:
        if self._reading:
            self.abort()
        else:
            self._refuse(503, Refusal.of("unavailable.busy"))

    def _refuse(self, status: int, refusal: Refusal) -> None:
        self._answer(HttpResponse.error(status, refusal))

    def _answer(self, answer: HttpResponse) -> None:
        self._reading = False
        if self._answered or self._transport.is_closing():
            return
        headers = {
            "Date": formatdate(self._services.clock.wall_ms() / 1000, usegmt=True),
            "Connection": "close",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-cache",
            **answer.headers,
        }
        if answer.status not in _BODILESS:
            headers |= {"Content-Type": answer.content_type, "Content-Length": str(len(answer.body))}
        reason = HTTPStatus(answer.status).phrase
        head = self._http.send(h11.Response(status_code=answer.status, reason=reason, headers=[*headers.items()]))
        self._transport.write(head if self._head_only else head + answer.body)
        if self._peer_done:
            self._transport.close()
        self._half_close(self._services.settings.hello_seconds)


def _headers(head: h11.Request) -> dict[str, str]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in head.headers.raw_items():
        name, value = raw_name.decode().lower(), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}{'; ' if name == 'cookie' else ','}{value}" if name in headers else value
    return headers


def _origin_form(target: str, headers: dict[str, str]) -> str:
    """A target may be a whole address, whose host then stands for the Host header (RFC 9112, 3.2.2)."""
    if target[:8].lower().startswith(("http://", "https://")):
        try:
            parts = urlsplit(target)
        except ValueError:
            raise h11.RemoteProtocolError("illegal request line") from None
        headers["host"] = parts.netloc
        return f"{parts.path or '/'}?{parts.query}"
    return target
