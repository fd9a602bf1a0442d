"""A real server sends every kind of message, and each fits the schema."""

import json
from typing import get_args

import pytest

from kabal_protocol.messages import Message
from kabal_protocol.requests import Query
from tests.support.disk import fill_disk, free_disk
from tests.support.tour import ask_every_query, look_after_an_account, play_every_kind_of_contest
from tests.support.wire import check_against_schema
from tests.support.world import World

TOURED = """welcome ok error paused queued waiting room countdown run moved hint progress limit finished result
    contest games races dailies daily_runs leaderboard profile history versus code devices renamed export"""
"""The tests of each other feature send its own."""


def toured(union):
    return set(TOURED.split()) & {model.model_fields["type"].default for model in get_args(union)}


async def fill_the_disk(world, player):
    await player.ask("practice", game="easthaven", deal=1)
    await fill_disk(world)
    for seq, move in enumerate(["deal", "undo"] * 200, 1):
        await player.send("move", run=player.run["run"], seq=seq, move=move)
    await player.get("paused")
    await free_disk(world)


async def wait_for_a_deal(folder):
    """From a real deal pool, the first request waits if the pool is empty, and the second waits in any case."""
    world = World(folder, pool_size=2, pool_reserve=1, deal_burst=1)
    world.dealer = None
    await world.start()
    try:
        player = await world.player("di")
        for _ in range(2):
            await player.send("practice", game="eight-off")
        return await player.get("waiting")
    finally:
        await world.close()


@pytest.mark.logs_errors
@pytest.mark.sqlite_only
@pytest.mark.settings(no_rate_limits=True)
async def test_every_kind_of_message_fits_the_schema(world, tmp_path):
    ada, bob, cy = players = await world.players("ada", "bob", "cy")
    await play_every_kind_of_contest(world, ada, bob, cy)
    over_http = await ask_every_query(world, ada)
    await look_after_an_account(ada)
    await fill_the_disk(world, cy)
    over_sockets = [message for player in players for message in player.heard]
    over_sockets.append(await wait_for_a_deal(tmp_path / "other"))

    assert {message["type"] for message in over_sockets} >= toured(Message)
    assert {message["type"] for message in over_http} >= toured(Query) | {"error"}
    for message in over_sockets + over_http:
        check_against_schema(json.dumps(message))
