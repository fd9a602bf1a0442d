"""One contest in line mode, from the command to the standings."""

import asyncio
from contextlib import suppress

from kabal_engine import Refusal

from ..intent import Intent, NewRoom, begin
from .sitting import Sitting, sitting


async def play_in_lines(intent: Intent, server: str | None, name: str | None, *, as_json: bool) -> None:
    async with sitting(server, name, as_json=as_json) as table:
        try:
            await _play(table, intent)
        finally:
            # A live run is left as it is, to be resumed; a seat that nobody will return to is given up.
            client = table.client
            if (client.room or client.queued) and not client.countdown and not (client.run and not client.run.over):
                with suppress(Refusal, TimeoutError):
                    await asyncio.wait_for(client.leave(), 1)


async def _play(table: Sitting, intent: Intent) -> None:
    client = table.client
    run = await begin(client, intent)
    if run is None and isinstance(intent, NewRoom) and client.room:
        table.narrator.say(f"Others join with: kabal race --join {client.room.code} --server {client.server}")
        if intent.seats > 2:
            table.narrator.say("Type start to begin without waiting for every seat.")
    while True:
        run = run or await table.await_race()
        await table.play(run)
        await client.result(run)
        table.narrator.say(f"To save your replay: kabal replay {run.id}")
        if run.kind != "race" or not await table.offered_rematch():
            return
        run = None
