"""The client's socket. The only module on this side that knows `websockets`."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeAlias

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from .address import is_loopback, unreachable


class Link(Protocol):
    def send(self, frame: bytes) -> None:
        """Never waits, and never fails: a broken link shows itself in `receive`."""

    async def receive(self) -> bytes | None:
        """None once the link has closed."""

    async def close(self) -> None: ...


Dial: TypeAlias = Callable[[str], Awaitable[Link]]


async def dial(url: str) -> Link:
    """Raises Refusal."""
    try:
        socket = await connect(
            f"ws{url.removeprefix('http')}/ws",
            compression=None,
            # Left alone, the library sends even loopback traffic to the proxy that the environment names.
            proxy=None if is_loopback(url) else True,
            open_timeout=10,
            # A machine that vanishes closes no socket. This finds out within five seconds.
            ping_interval=1.5,
            ping_timeout=2.5,
            close_timeout=0.3,
            max_size=16 << 20,
        )
    # The library raises ImportError for a SOCKS proxy, and ValueError for a proxy's address that it cannot read.
    except (OSError, EOFError, ValueError, ImportError, WebSocketException) as error:
        raise unreachable(url, error.__cause__ if isinstance(error.__cause__, EOFError | OSError) else error) from None
    return _WebSocketLink(socket)


class _WebSocketLink:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._writer = asyncio.create_task(self._write())

    def send(self, frame: bytes) -> None:
        self._outbox.put_nowait(frame)

    async def receive(self) -> bytes | None:
        try:
            return await self._socket.recv(decode=False)
        except ConnectionClosed:
            return None

    async def close(self) -> None:
        self._writer.cancel()
        await self._socket.close()

    async def _write(self) -> None:
        try:
            while True:
                await self._socket.send(await self._outbox.get(), text=True)
        except ConnectionClosed:
            return
