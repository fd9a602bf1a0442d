"""Puts a server together, starts it and stops it."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from kabal_engine import Refusal

from .clock import Clock, SystemClock
from .dealer import Dealer, RandomDealer
from .hub import LocalHub
from .node import Node
from .settings import ServerSettings
from .store import StoreUnavailable
from .store.sqlite import SqliteStore
from .transport import Listener
from .upkeep import Upkeep

DATABASE: Final = "kabal.sqlite3"


@dataclass(frozen=True)
class Server:
    node: Node
    url: str


@asynccontextmanager
async def serve(
    settings: ServerSettings, *, clock: Clock | None = None, dealer: Dealer | None = None
) -> AsyncIterator[Server]:
    """A running server. Raises Refusal if it cannot start."""
    async with AsyncExitStack() as stack:
        stack.callback(_claim_folder(settings.data).release)
        store = await SqliteStore.open(settings.data / DATABASE)
        stack.push_async_callback(store.close)
        node = Node(settings, clock or SystemClock(), store, LocalHub(), dealer or RandomDealer())
        await node.hub.open(node.deliver)
        stack.push_async_callback(node.hub.close)

        listener, upkeep = Listener(node), Upkeep(node)
        port = await _bind(listener, settings)
        stack.callback(listener.stop_accepting)
        await upkeep.start()
        stack.push_async_callback(_stop, listener, upkeep)
        await listener.serve()
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        yield Server(node, f"http://{host}:{port}")


async def _stop(listener: Listener, upkeep: Upkeep) -> None:
    listener.stop_accepting()
    await listener.node.tasks.stop(seconds=2)
    listener.close_all("shutting_down")
    with suppress(StoreUnavailable):
        await upkeep.stop()
    listener.abort_all()
    await asyncio.sleep(0)
    await listener.node.tasks.stop(seconds=0.5)


def _claim_folder(folder: Path) -> FileLock:
    lock = FileLock(folder / "server.lock", thread_local=False)
    try:
        # It holds the seeds of deals still being played.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise Refusal(
            "data_in_use", f"Another kabal server is using {folder}. Stop it, or choose another --data."
        ) from None
    except OSError as error:
        raise Refusal("bad_data_folder", f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    return lock


async def _bind(listener: Listener, settings: ServerSettings) -> int:
    try:
        return await listener.open()
    except OSError as error:
        where = f"{settings.host} port {settings.port}"
        if error.errno == errno.EADDRINUSE:
            raise Refusal("port_in_use", f"Something else is listening on {where}. Choose another --port.") from None
        cause = error.strerror if isinstance(error, socket.gaierror) or not error.errno else os.strerror(error.errno)
        raise Refusal("cannot_listen", f"Cannot listen on {where}: {cause or error}.") from None
