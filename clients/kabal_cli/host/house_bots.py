"""The process that plays a server's own bots. It is here because the server may not import the client."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import suppress

from kabal_client import connect
from kabal_client.bot import play_room
from kabal_engine import Refusal
from kabal_protocol.parts import Level
from kabal_server.core.child_process import jobs


async def _play(server: str, token: str, level: Level) -> None:
    # If it fails while it still has a seat, the server summons it again.
    with suppress(Refusal):
        async with connect(server, token=token) as client:
            await play_room(client, level)


def main() -> None:
    loop = asyncio.new_event_loop()
    playing: dict[str, Future[None]] = {}
    # Priority belongs to a thread on Linux, so the loop's starts only after `jobs` has lowered it.
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    for job in jobs():
        if not thread.is_alive():
            thread.start()
        if job["token"] not in playing or playing[job["token"]].done():
            playing[job["token"]] = asyncio.run_coroutine_threadsafe(_play(**job), loop)


if __name__ == "__main__":
    main()
