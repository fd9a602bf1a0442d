"""A match keeps its players' seats, and gives them their room back when it ends."""

from tests.support.events import Event


async def start_match(world, ada, bob):
    offered = await ada.ask("offer_match", best_of=3)
    await bob.ask("join_tournament", code=offered["code"])
    event = Event(world, None, {**offered, "join_code": None})
    await event.dealt(ada, bob)
    for player in (ada, bob):
        await player.all("room")
    return event


async def test_the_room_is_kept_out_of_sight_and_comes_back_with_its_host(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    code = await world.room(ada, bob, seats=3)
    await ada.ask("ready")
    event = await start_match(world, ada, bob)
    latecomer = await cy.ask("join_room", code=code)
    assert [(it["name"], it["racing"]) for it in latecomer["players"]] == [("ada", True), ("bob", True), ("cy", False)]
    assert await di.refused("join_room", code=code) == "room_full"
    await event.finish(bob, ada)
    ada = await world.back(ada)
    assert (ada.welcome["room"], await ada.all("room"), await bob.all("room")) == (None, [], [])

    await world.wait(5)
    await event.dealt(ada, bob)
    await event.finish(bob, ada)
    for player in (ada, bob):
        room = await player.get("room", code=code, host=ada.id, racing=False)
        assert [(it["name"], it["ready"]) for it in room["players"]] == [("ada", False), ("bob", False), ("cy", False)]
    for player in (ada, bob, cy):
        await player.ask("ready")
    await world.deal(ada, bob, cy)


async def test_one_who_walks_out_loses_the_seat_and_the_other_has_the_room(world):
    ada, bob = await world.players("ada", "bob")
    code = await world.room(ada, bob)
    event = await start_match(world, ada, bob)
    await event.finish(bob, ada)
    await ada.ask("daily", game="easthaven")
    await ada.ask("leave_tournament", code=event.code)
    await world.wait(6)
    assert [it["name"] for it in (await bob.get("room", code=code, racing=False))["players"]] == ["bob"]
    assert await ada.all("room") == []


async def test_any_other_tournament_takes_the_seat(world):
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob)
    event = await Event.create(world, ada, bob)
    await event.direct("start_round")
    await event.dealt(ada, bob)
    assert await world.query("SELECT player_id FROM seats") == []
