import asyncio

import pytest

from tests.support.wire import Wire

pytestmark = pytest.mark.cluster


async def test_the_lobby_spans_nodes_and_crossed_challenges_give_one_race(cluster):
    ada, bob = [await (await Wire.open(cluster.nodes[at].url)).hello(name=it) for at, it in enumerate(("ada", "bob"))]
    assert [(await it.ask("follow_lobby"))["online"] for it in (ada, bob)] == [2, 2]
    while {it["name"] for it in (await ada.get("lobby"))["players"]} != {"ada", "bob"}:
        pass
    await bob.ask("queue", game="easthaven")
    await ada.get("lobby", waiting={"easthaven": 1})

    pairs = [(ada, bob), (bob, ada)]
    await asyncio.gather(*(one.ask("offer_duel", player=other.id, game="eight-off") for one, other in pairs))
    offers = [(await one.get("duel", state="open"))["offer"] for one in (ada, bob)]
    answers = await asyncio.gather(ada.ask("accept_duel", offer=offers[0]), bob.ask("accept_duel", offer=offers[1]))
    assert sorted(it.get("key", it["type"]) for it in answers) == ["not_now.offer_ended", "room"]
    assert (await ada.get("run"))["contest"] == (await bob.get("run"))["contest"]
