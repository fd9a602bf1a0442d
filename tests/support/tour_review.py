"""Waiting for a review, and the review's part of the tour."""

import asyncio

from kabal_server.review.worker import CPU_SECONDS

LOST_GAME = {
    "game": "eight-off",
    "deal": 5004,
    "moves": "5D-c 6H-c6 6S-c8 KH-c 6S-4 6D-c AS-f 2S-f 5S-4 6D-3 6D-c8 6D-3 TC-c 5D-3 QS-c5 TC-c JH-c8 6H-6 QS-c KD-c",
}
"""Its last move loses it."""


async def reviewed(world, player, **fields):
    """The answer once the worker has had its say."""
    await player.ask("review", **fields)
    async with asyncio.timeout(10 * CPU_SECONDS):
        while world.node.tasks.running:
            await asyncio.wait(world.node.tasks.running)
    return await player.ask("review", **fields)


async def review_a_game(world, player):
    assert (await reviewed(world, player, **LOST_GAME))["turns"]
