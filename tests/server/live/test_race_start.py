"""A small race is shown from the transaction that starts it, which must be as good as reading it."""

from kabal_engine import GAMES
from kabal_server.cluster.redis_outbox import EVENTS
from kabal_server.core.events import RunStarted


async def test_it_is_shown_as_the_store_has_it(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    shown = ada.run
    assert await ada.ask("sync", run=shown["run"], id="again") == shown | {"id": "again"}


async def test_a_rival_who_has_gone_before_it_is_shown_is_shown_as_gone(world):
    ada, bob = await world.players("ada", "bob")

    async def start_and_leave(tx):
        await world.node.rooms.start_duel(tx, "quick", GAMES["eight-off"], [ada.id, bob.id])
        await world.node.rooms.leave(tx, bob.id)

    await world.node.transactions.write(start_and_leave)
    outcomes = {it["name"]: it["outcome"] for it in (await ada.get("countdown"))["players"]}
    assert outcomes == {"ada": None, "bob": "resigned"}


async def test_its_seed_is_not_sent_to_other_nodes(world):
    events = []
    world.node.hub.subscribe(RunStarted, events.append)
    await world.duel(*await world.players("ada", "bob"))
    assert events[0].lineup.contest.seed.encode() not in EVENTS["RunStarted"].dump_json(events[0])
