"""Finding out about a rival, and about whom to race when none comes."""

import asyncio
from typing import Final, cast, get_args

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.lobby.messages import StandIns
from kabal_protocol.parts import Level

from ..text.lobby import describe_rival
from .intent import BotRace, GhostRace, Intent

PATIENCE_SECONDS: Final = 10
"""How long a player waits in the queue before being offered a bot or a ghost."""


async def about_rival(client: Client, rival: str, game: str) -> str:
    """Their rating and our record against them. Empty if the server will not say."""
    try:
        profile, versus = await asyncio.gather(client.api.profile(rival), client.api.versus(client.player.id, rival))
    except Refusal:
        return ""
    return describe_rival(profile, versus, game)


async def about_next_rival(client: Client) -> str:
    """It waits for a countdown. Empty unless that is to a duel."""
    countdown = await client.until(lambda: client.state.countdown)
    rivals = [it for it in countdown.players if it.id != client.player.id]
    return await about_rival(client, rivals[0].id, countdown.game) if len(rivals) == 1 else ""


async def suggestions_after_a_wait(client: Client) -> StandIns | None:
    """None if the player is no longer in the queue by then, or if there is nobody to offer."""
    await client.until(lambda: client.state.queued)
    await asyncio.sleep(PATIENCE_SECONDS)
    return await suggestions_now(client)


async def suggestions_now(client: Client) -> StandIns | None:
    if not (game := client.state.queued):
        return None
    found = await client.lobby.stand_ins(game)
    return found if client.state.queued and (found.bot or found.ghost) else None


def race_with(suggested: StandIns, choice: str) -> Intent | None:
    """`choice` is `bot` or `ghost`."""
    if choice == "bot" and suggested.bot in get_args(Level):
        return BotRace(suggested.game, cast(Level, suggested.bot))
    return GhostRace(suggested.game, suggested.ghost.run) if choice == "ghost" and suggested.ghost else None
