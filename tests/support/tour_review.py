"""Waiting for a review, and the review's part of the tour."""

import asyncio

from kabal_server.review.worker import CPU_SECONDS


async def reviewed(world, player, **fields):
    """The answer once the worker has had its say."""
    await player.ask("review", **fields)
    async with asyncio.timeout(10 * CPU_SECONDS):
        while world.node.tasks.running:
            await asyncio.wait(world.node.tasks.running)
    return await player.ask("review", **fields)


async def review_a_game(world, player):
    assert (await reviewed(world, player, game="eight-off", deal=1, moves="TC-c"))["finish"]
