"""A new name reaches everyone who has the old one in front of them."""

import pytest

from kabal_server.moderation.actions import Order
from tests.support.moderation import operator


@pytest.mark.parametrize("by", ["themselves", "another tab", "the operator"])
async def test_it_reaches_the_room_its_spectators_a_tournament_and_every_device(world, by):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    tab = await (await world.wire()).hello(token=ada.token, control="none")
    cup = await bob.ask("create_tournament", name="Friday", format="arena", game="easthaven")
    await ada.ask("join_tournament", code=cup["join_code"])
    await cy.ask("watch", code=await world.room(ada, bob))
    await ada.ask("offer_duel", player="cy", game="easthaven")
    await world.wait(2)
    for player in (ada, bob, cy, tab):
        await player.ask("ping")
        player.unread.clear()

    if by == "the operator":
        await operator(world).do(Order("rename", player="ada", name="Åse"))
    else:
        await (ada if by == "themselves" else tab).ask("rename", name="Åse")
    await world.wait(2)
    await world.wait(2)
    assert [(await it.get("renamed"))["player"]["name"] for it in (ada, tab)] == ["Åse", "Åse"]
    assert [it["name"] for it in (await bob.get("room"))["players"]] == ["Åse", "bob"]
    assert [it["name"] for it in (await cy.get("contest"))["players"]] == ["Åse", "bob"]
    assert (await cy.get("duel"))["challenger"]["name"] == "Åse"
    assert "Åse" in str(await bob.get("tournament"))
