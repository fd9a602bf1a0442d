"""The process that plays a server's own bots. It is here because the server may not import the client."""

import asyncio
import logging
import threading
from concurrent.futures import Future

from kabal_client import connect
from kabal_client.bot import play_room
from kabal_engine import Refusal
from kabal_protocol.parts import Level
from kabal_server.core.child_process import jobs


async def play_as(server: str, token: str, level: Level) -> None:
    """One bot's failure must not stop the others. If it still has a seat, the server summons it again."""
    try:
        async with connect(server, token=token) as client:
            await play_room(client, level)
    except Exception as error:
        # A refusal is the ordinary end of a bot whose room or server has gone; `client_error` wraps a fault.
        if not isinstance(error, Refusal) or error.code == "client_error":
            logging.getLogger("kabal").exception("A house bot stopped on an error")


def main() -> None:
    loop = asyncio.new_event_loop()
    playing: dict[str, Future[None]] = {}
    # Priority belongs to a thread on Linux, so the loop's starts only after `jobs` has lowered it.
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    for job in jobs():
        if not thread.is_alive():
            thread.start()
        if job["token"] not in playing or playing[job["token"]].done():
            playing[job["token"]] = asyncio.run_coroutine_threadsafe(play_as(**job), loop)


if __name__ == "__main__":
    main()
