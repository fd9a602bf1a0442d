"""The process that plays a server's own bots. It is here because the server may not import the client."""

import asyncio
import logging
import threading
from concurrent.futures import Future
from functools import cache
from typing import Any

from kabal_client import connect
from kabal_client.bot import play_room
from kabal_engine import Refusal
from kabal_protocol.parts import Level

_playing: dict[str, Future[None]] = {}


async def play_as(server: str, token: str, level: Level) -> None:
    """One bot's failure must not stop the others. If it still has a seat, the server summons it again."""
    try:
        async with connect(server, token=token) as client:
            await play_room(client, level)
    except Exception as error:
        # A refusal is the ordinary end of a bot whose room or server has gone; `client_error` wraps a fault.
        if not isinstance(error, Refusal) or error.code == "client_error":
            logging.getLogger("kabal").exception("A house bot stopped on an error")


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def answer(job: dict[str, Any]) -> None:
    """It returns at once, and the bot plays on."""
    if job["token"] not in _playing or _playing[job["token"]].done():
        _playing[job["token"]] = asyncio.run_coroutine_threadsafe(play_as(**job), _loop())
