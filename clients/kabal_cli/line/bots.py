"""Bots at play, told in line mode: `kabal bot` and `kabal demo`."""

import asyncio
import itertools
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Final

from kabal_client import Client, connect
from kabal_client.bot import SKILLS, play_room, play_run, play_tournament
from kabal_protocol.messages import Result
from kabal_protocol.parts import Level, Settings

from ..play.sign_in import chosen_server
from ..storage.accounts import Accounts
from ..text.contests import rating, title
from ..text.language import t
from ..text.output import say
from .narrator import Narrator, narrated

DEMO_PAUSES: Final[dict[Level, float]] = {"hard": 0.08, "medium": 0.10, "easy": 0.12}
"""Seconds a decision, so that the race is close and is over in a few seconds."""


@dataclass(frozen=True)
class Bot:
    level: Level
    speed: float
    races: int | None
    server: str | None
    name: str | None
    as_json: bool

    async def race(self, game: str, code: str | None) -> None:
        async with self._signed_in() as (client, _):
            if code:
                await client.join_room(code)
                return await play_room(client, self.level, speed=self.speed)
            for _ in range(self.races) if self.races else itertools.count():
                await client.queue(game)
                await self._play_next(client)
            return await client.leave()

    async def climb_ladder(self, game: str, rival: Level) -> None:
        """Each race is in a new room, for a rematch is not rated."""
        async with self._signed_in() as (client, narrator):
            for _ in range(self.races) if self.races else itertools.count():
                await client.race_bot(game, rival)
                standings = (await self._play_next(client)).standings
                await client.leave()
                if change := next((it.rating for it in standings if it.player == client.player.id), None):
                    name, rated = client.player.name, rating(change.after, change.provisional)
                    narrator.say(t("{name} is now rated {rated} at {game}.", name=name, rated=rated, game=title(game)))
            narrator.say(t("To see the ladder: kabal ladder {game}", game=game))

    async def play_tournament(self, code: str) -> None:
        async with self._signed_in() as (client, _):
            await play_tournament(client, code, self.level, speed=self.speed)

    @asynccontextmanager
    async def _signed_in(self) -> AsyncIterator[tuple[Client, Narrator]]:
        """It first plays out any run that it had left."""
        known = Accounts.load().servers.get(chosen_server(self.server), [])
        made = (account.name for account in known if account.bot and account.name.startswith(f"{self.level}-"))
        name = self.name or next(made, f"{self.level}-{secrets.randbelow(10_000)}")
        async with narrated(self.server, name, as_json=self.as_json, bot=True) as (client, narrator):
            if run := await client.resumed():
                await play_run(client, run, self.level, speed=self.speed)
            yield client, narrator

    async def _play_next(self, client: Client) -> Result:
        await play_run(client, run := await client.next_run(), self.level, speed=self.speed)
        return await client.result(run)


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
