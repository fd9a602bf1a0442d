"""Which of a player's connections may play."""

import pytest

from kabal_client import connect
from kabal_engine import Refusal
from tests.support.balancer import Balancer
from tests.support.world import eventually


async def test_a_client_that_looks_can_take_control_and_goes_on_looking_when_it_loses_it(world):
    first = await world.client("ada")
    run = await first.daily("easthaven")
    second = await world.client(token=first.token, control="if_free")
    assert (await second.until(lambda: second.state.whereabouts)).playing == "daily"
    await second.take_control()
    assert (await second.resumed()).id == run.id
    await world.client(token=first.token)
    with pytest.raises(Refusal, match="somewhere else"):
        await second.finish(second.run)
    await second.until(lambda: second.state.whereabouts)
    assert (second.state.phase, second.state.failure) == ("looking", None)


async def test_a_client_that_was_offline_does_not_take_the_game_back_from_another_device(world):
    async with Balancer([world.settings["port"]]) as link, connect(link.url, name="ada") as laptop:
        run = await laptop.practice("easthaven", 1)
        link.drop_chance = 1
        link.cut()
        await eventually(lambda: not world.node.sessions)
        phone = await world.client(token=laptop.token)
        link.drop_chance = 0
        with pytest.raises(Refusal, match="somewhere else"):
            await laptop.finish(run)
        assert phone.state.connection == "connected"
