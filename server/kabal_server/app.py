"""Puts a server together, starts it and stops it."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from kabal_engine import Refusal
from kabal_protocol import codec
from kabal_protocol.replay import Signer
from kabal_server.accounts.names import name_keys
from kabal_server.accounts.players import server_secret
from kabal_server.cluster.hub import Hub, LocalHub
from kabal_server.core.clock import Clock, SystemClock
from kabal_server.core.scheduler import Upkeep
from kabal_server.core.settings import ServerSettings
from kabal_server.deals.dealer import Dealer
from kabal_server.deals.pool import Pool
from kabal_server.modes.house_bots.seating import House
from kabal_server.net.sessions import Node
from kabal_server.net.site import Site
from kabal_server.net.transport import Listener
from kabal_server.store import StoreUnavailable
from kabal_server.store.opening import claim_folder, open_store


@dataclass(frozen=True)
class Server:
    node: Node
    url: str


@asynccontextmanager
async def serve(
    settings: ServerSettings, *, clock: Clock | None = None, dealer: Dealer | None = None, bots: str | None = None
) -> AsyncIterator[Server]:
    """A running server. Raises Refusal if it cannot start.

    `bots` names the module that plays the server's own bots (see house.py).
    """
    if bool(settings.database) != bool(settings.redis):
        raise Refusal("bad_settings", "A cluster's node needs both --database and --redis; a single server, neither.")
    async with AsyncExitStack() as stack:
        if not settings.database:
            stack.enter_context(claim_folder(settings.data))
        store = await stack.enter_async_context(open_store(settings))
        signer, pool = Signer(await store.write(lambda db: server_secret(db, "replays"))), Pool(store, settings)
        node = Node(settings, clock or SystemClock(), store, _hub(settings, signer.key[:12]), dealer or pool)
        node.signer, node.site = signer, Site()
        stack.push_async_callback(node.hints.close)
        codec.prepare()
        name_keys("")  # Loads its table of look-alike letters.
        await node.hub.open(node.deliver)
        stack.push_async_callback(node.hub.close)

        listener = Listener(node)
        port = await _bind(listener, settings)
        stack.callback(listener.stop_accepting)
        house = House(bots, _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host), port))
        stack.push_async_callback(house.close)
        node.has_bots = bots is not None
        upkeep = Upkeep(node, house)
        await upkeep.start()
        if dealer is None:
            pool.start(on_refill=node.hurry)
            stack.push_async_callback(pool.stop)
        stack.push_async_callback(_stop, listener, upkeep)
        await listener.serve()
        yield Server(node, _url(settings.host, port))


def _hub(settings: ServerSettings, cluster: str) -> Hub:
    if settings.redis is None:
        return LocalHub()
    from kabal_server.cluster.redis_hub import RedisHub

    return RedisHub(settings.redis.get_secret_value(), cluster)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def _stop(listener: Listener, upkeep: Upkeep) -> None:
    """Answer what has been taken, stop the clocks, and then tell everyone: all within five seconds."""
    listener.stop_accepting()
    await listener.node.tasks.stop(seconds=1.5)
    with suppress(StoreUnavailable, TimeoutError):
        await asyncio.wait_for(upkeep.stop(), 1)
    await listener.close_all(seconds=0.5)
    await asyncio.sleep(0)
    await listener.node.tasks.stop(seconds=0.2)


async def _bind(listener: Listener, settings: ServerSettings) -> int:
    try:
        return await listener.open()
    except OSError as error:
        where = f"{settings.host} port {settings.port}"
        if error.errno == errno.EADDRINUSE:
            raise Refusal("port_in_use", f"Something else is listening on {where}. Choose another --port.") from None
        cause = error.strerror if isinstance(error, socket.gaierror) or not error.errno else os.strerror(error.errno)
        raise Refusal("cannot_listen", f"Cannot listen on {where}: {cause or error}.") from None
