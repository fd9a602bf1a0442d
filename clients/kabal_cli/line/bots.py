"""Bots at play, told in line mode: `kabal bot` and `kabal demo`."""

import asyncio
import itertools
import secrets
from contextlib import AsyncExitStack
from typing import Final

from kabal_client import connect
from kabal_client.bot import SKILLS, play_room, play_run, play_tournament
from kabal_protocol.parts import Level, Settings

from ..play.sign_in import chosen_server
from ..storage.accounts import Accounts
from ..text.contests import rating, title
from ..text.language import t
from ..text.output import say
from .narrator import Narrator, narrated

DEMO_PAUSES: Final[dict[Level, float]] = {"hard": 0.08, "medium": 0.10, "easy": 0.12}
"""Seconds a decision, so that the race is close and is over in a few seconds."""


async def run_bot(
    game: str,
    level: Level,
    code: str | None,
    races: int | None,
    speed: float,
    server: str | None,
    name: str | None,
    *,
    as_json: bool,
) -> None:
    async with narrated(server, name or _bot_name(server, level), as_json=as_json, bot=True) as (client, _):
        if run := await client.resumed():
            await play_run(client, run, level, speed=speed)
        if code:
            await client.join_room(code)
            return await play_room(client, level, speed=speed)
        for _ in range(races) if races else itertools.count():
            await client.queue(game)
            await play_run(client, run := await client.next_run(), level, speed=speed)
            await client.result(run)
        return await client.leave()


async def climb_ladder(
    game: str,
    level: Level,
    rival: Level,
    races: int | None,
    speed: float,
    server: str | None,
    name: str | None,
    *,
    as_json: bool,
) -> None:
    """Each race is in a new room, for a rematch is not rated."""
    async with narrated(server, name or _bot_name(server, level), as_json=as_json, bot=True) as (client, narrator):
        if run := await client.resumed():
            await play_run(client, run, level, speed=speed)
        for _ in range(races) if races else itertools.count():
            await client.race_bot(game, rival)
            await play_run(client, run := await client.next_run(), level, speed=speed)
            standings = (await client.result(run)).standings
            await client.leave()
            if change := next((it.rating for it in standings if it.run == run.id), None):
                rated = rating(change.after, change.provisional)
                narrator.say(
                    t("{name} is now rated {rated} at {game}.", name=client.player.name, rated=rated, game=title(game))
                )
        narrator.say(t("To see the ladder: kabal ladder {game}", game=game))


async def run_tournament_bot(
    code: str, level: Level, speed: float, server: str | None, name: str | None, *, as_json: bool
) -> None:
    async with narrated(server, name or _bot_name(server, level), as_json=as_json, bot=True) as (client, _):
        await play_tournament(client, code, level, speed=speed)


def _bot_name(server: str | None, level: Level) -> str:
    known = Accounts.load().servers.get(chosen_server(server), [])
    made = (account.name for account in known if account.bot and account.name.startswith(f"{level}-"))
    return next(made, f"{level}-{secrets.randbelow(10_000)}")


async def run_demo(game: str, *, as_json: bool) -> None:
    from ..host.server import throwaway_server

    if not as_json:
        say(t("Three bots race at {game}, many times faster than their usual pace.", game=title(game)))
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(throwaway_server(countdown=1, pool_size=2, pool_reserve=1))
        bots = {
            level: await stack.enter_async_context(connect(server.url, name=level, bot=True)) for level in DEMO_PAUSES
        }
        room = await bots["hard"].create_room(game, seats=len(bots), settings=Settings(limit_ms=14_000))
        bots["hard"].listen(Narrator(bots["hard"], as_json=as_json, spectating=True).hear)

        async def race(level: Level) -> None:
            client = bots[level]
            await client.join_room(room.code)
            await client.ready()
            run = await client.next_run()
            await play_run(client, run, level, speed=SKILLS[level].think_seconds / DEMO_PAUSES[level])
            await client.result(run)

        await asyncio.gather(*map(race, bots))
