"""The real commands with which a player is listed, signs out, or leaves."""

import asyncio
import json

import pytest

from kabal_server.moderation.actions import Order
from tests.support.moderation import operator


@pytest.fixture
async def kabal(world, shell):
    """As ada, who is the only organiser of a club. It gives all that the command printed."""
    shell.env |= {"KABAL_SERVER": world.url}
    ada = await world.player("ada")
    await ada.ask("create_club", name="Class 5")

    async def kabal(*arguments, **options):
        done = await asyncio.to_thread(shell.run, "account", *arguments, **options)
        return done.stdout + done.stderr

    await kabal("link", (await ada.ask("code", purpose="link"))["code"])
    return kabal


async def test_a_code_and_signing_out_say_first_what_is_left_behind(world, kabal):
    bob = await world.player("bob")
    assert json.loads(await kabal("listed", "--on", "--json")) == {"listed": True}
    assert "whenever you are online" in await kabal("listed")
    assert "only organiser of the club Class 5" in await kabal("link", (await bob.ask("code", purpose="link"))["code"])
    said = await kabal("sign-out", "--name", "ada")
    assert "only organiser of the club Class 5" in said
    assert "from your other device brings the account back" in said
    assert "[no_account]" in await kabal("devices", "--name", "ada")
    await bob.ask("revoke")
    assert "no longer plays as bob" in await kabal("sign-out")
    assert len(await world.query("SELECT digest FROM tokens")) == 2


async def test_a_banned_player_exports_and_deletes(world, kabal):
    await operator(world).do(Order("ban", player="ada", reason="Insults."))
    assert "[banned]" in await kabal("rename", "eve")
    assert json.loads(await kabal("export", "-o", "-"))["clubs"][0]["name"] == "Class 5"
    said = await kabal("delete", input="ada\n")
    assert said.index("The club Class 5 closes") < said.index("Type your name")
    assert await world.query("SELECT deleted, banned FROM players") == [{"deleted": True, "banned": True}]
