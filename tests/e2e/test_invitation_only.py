"""The commands that only read go on working for a player of an invitation-only server, and for nobody else."""

import asyncio
import json

import pytest

from kabal_server.moderation.actions import Order
from tests.support.clubs import Club
from tests.support.moderation import operator
from tests.support.world import http_get


@pytest.mark.settings(no_rate_limits=True)
async def test_the_commands_read_as_the_player_on_this_device(world, shell):
    async def run(*words):
        return await asyncio.to_thread(shell.run, *words, "--server", world.url)

    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    await club.season()
    event = await club.played(ada, bob)
    await ada.ask("daily", game="eight-off")
    await world.win(ada)
    await world.wait(2 * 86400)
    await world.restart(invitation_only=True)
    assert "by invitation only" in (await run("profile", "ada")).stderr
    assert json.loads((await run("tournament", "audit", event.code, "--json")).stdout)["faults"] == []

    await operator(world).do(Order("invite"))
    (invitation,) = await world.query("SELECT code FROM invitations")
    await run("account", "join", invitation["code"], "--name", "cy")
    assert "Friday" not in (await run("tournament", "results")).stdout
    await run("club", "join", club.invitation)
    for words, shown in [
        (("tournament", "results"), "Friday"),
        (("profile", "ada"), "Friday"),
        (("history", "bob"), bob.run["run"]),
        (("replay", ada.run["run"]), "Saved"),
        (("audit", "eight-off", "--date", "2030-03-14"), "The board agrees"),
        (("club", "season", club.code, "-o", "-"), "bob"),
    ]:
        done = await run(*words)
        assert shown in done.stdout, (words, done.stderr)
    address = (await run("coming")).stdout.split()[-1]
    assert (await http_get(world.url, address.removeprefix(world.url)))[0] == 200
