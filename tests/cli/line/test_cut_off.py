"""In line mode, what is typed while the connection is down is refused, and a match leaves its players in their room."""

import os

import pytest

from kabal_cli.play.intent import JoinRoom
from kabal_cli.play.sign_in import signed_in
from tests.support.balancer import Balancer
from tests.support.typist import running
from tests.support.world import eventually

from .test_tournament import read as read

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "openpty"), reason="It needs a pseudo-terminal"),
    pytest.mark.settings(no_rate_limits=True),
]


async def test_a_resignation_typed_offline_is_refused_and_never_comes(world, monkeypatch, read):
    bob = await world.player("bob")
    code = await world.room(bob, seats=2)
    await bob.ask("ready")
    async with Balancer([world.settings["port"]]) as link:
        async with signed_in(link.url, "cy"):
            pass
        async with running(JoinRoom(code), link.url, monkeypatch) as (_, type_):
            await world.deal(bob)
            await read("0 home")
            link.go_down()
            await eventually(lambda: len(world.node.sessions) == 1)
            type_("resign")
            await read("Type yes")
            type_("yes")
            await read("There is no connection")
            link.come_back()
            await eventually(lambda: world.node.sessions.count_live_runs() == 2)
            assert await bob.all("finished") == []


async def test_after_a_match_the_room_and_its_link_are_there(world, monkeypatch, read):
    bob = await world.player("bob")
    code = await world.room(bob, seats=2)
    async with running(JoinRoom(code), world.url, monkeypatch) as (_, type_):
        await read("2 of 2 seats")
        await bob.ask("offer_match", best_of=1)
        await read("bob offers a best-of-1 match.")
        type_("match")
        await world.deal(bob)
        await world.win(bob)
        await world.wait(61)
        await world.wait(1)
        await read("stay to keep your seat")
        type_("players")
        await read(f"/#/room/{code}")
