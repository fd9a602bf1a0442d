"""Runs a server as a process: its settings, its event loop, its logs and its signals."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import ValidationError

from kabal_engine import Refusal
from kabal_protocol.codec import describe
from kabal_server.app import Server, serve
from kabal_server.core.settings import ServerSettings
from kabal_server.ops.logs import log_to_stderr

from ..text.output import say


def read_settings(**flags: Any) -> ServerSettings:
    """Flags that were given win over KABAL_… variables."""
    try:
        return ServerSettings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise Refusal.of("bad_setting.flag", fault=describe(error)) from None


def serving(settings: ServerSettings) -> AbstractAsyncContextManager[Server]:
    """A server with its bots wired in."""
    return serve(settings, bots="kabal_cli.host.house_bots")


@asynccontextmanager
async def throwaway_server(**settings: Any) -> AsyncIterator[Server]:
    """On a free port, with no house bots. Its data is deleted afterwards."""
    with TemporaryDirectory() as folder:
        # Constructed, not validated, so that no KABAL_… variable can point it at a real server's data.
        async with serve(ServerSettings.model_construct(port=0, data=Path(folder), **settings)) as server:
            yield server


def host_until_stopped(settings: ServerSettings) -> None:
    log_to_stderr(as_json=settings.log_json)
    _raise_file_limit(settings.max_connections + 100)
    try:
        from uvloop import run
    except ImportError:
        asyncio.run(_host(settings))
    else:
        run(_host(settings))


def _raise_file_limit(wanted: int) -> None:
    """Many systems allow a process only 256 or 1,024 sockets until it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))


def _tune_interpreter() -> None:
    # A full collection walks every connection's objects, and every player waits for it. Little of a server's
    # garbage is cyclic, so leave what exists alone and collect the old generations seldom.
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)
    # The database's threads and the event loop hand the GIL to each other; 5 ms, the default, is a long wait.
    sys.setswitchinterval(0.001)


async def _host(settings: ServerSettings) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with serving(settings) as server:
        _tune_interpreter()
        say(f"kabal is ready at {server.url}")
        if settings.host in ("0.0.0.0", "::"):
            port = server.url.rpartition(":")[2]
            say(f"Others reach it on port {port} of this machine's network name ({socket.gethostname()}) or address.")
        logging.getLogger("kabal").info(
            "Serving, with data in %s", "PostgreSQL" if settings.database else settings.data
        )
        await stop.wait()
        logging.getLogger("kabal").info("Stopping")
