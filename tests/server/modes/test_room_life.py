"""What a room and its spectators are told as players come, race, stay away and go."""

GAME = "easthaven"


def racing(room):
    return [seat["name"] for seat in room["players"] if seat["racing"]]


async def test_latecomers_see_the_race_and_cannot_start_another_over_it(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    code = await world.room(ada, bob, seats=4)
    await bob.ask("ready")
    await ada.ask("start")
    await world.deal(ada, bob)
    room = await cy.ask("join_room", code=code)
    assert (room["racing"], racing(room)) == (True, ["ada", "bob"])
    await di.ask("join_room", code=code)
    await cy.ask("ready")
    await ada.resign()
    assert await ada.refused("start") == "race_in_progress"
    await cy.all("room")
    await bob.resign()
    assert racing(await cy.get("room", racing=False)) == []
    assert (await ada.ask("start"))["racing"]


async def test_an_absent_host_blocks_neither_the_start_nor_a_seat(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    code = await world.room(ada, bob, cy)
    await world.drop(ada)
    await bob.get("room", host=bob.id)
    assert await di.refused("join_room", code=code) == "room_full"
    await cy.ask("ready")
    assert racing(await bob.ask("start")) == ["bob", "cy"]
    await world.wait(61)
    assert [seat["name"] for seat in (await di.ask("join_room", code=code))["players"]] == ["bob", "cy", "di"]


async def test_a_rooms_link_outlives_its_host_turning_to_something_else(world):
    ada, bob = await world.players("ada", "bob")
    code = await world.room(ada, seats=2)
    await ada.ask("queue", game=GAME)
    assert (await bob.ask("join_room", code=code))["host"] == bob.id


async def test_turning_to_practice_withdraws_an_offer_of_a_rematch(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await ada.resign()
    await bob.resign()
    await ada.ask("rematch")
    await ada.ask("practice", game=GAME, deal=1)
    assert [seat["name"] for seat in (await bob.ask("rematch"))["players"] if seat["ready"]] == ["bob"]
    await ada.play(["deal"])


async def test_a_spectator_sees_every_seat_fill_and_the_race_after_the_room_has_gone(world):
    ada, bob, eve = await world.players("ada", "bob", "eve")
    code = await world.room(ada, seats=2)
    await eve.ask("watch", code=code)
    await bob.ask("join_room", code=code)
    await world.wait(1)
    assert len((await eve.get("contest"))["players"]) == 2
    for player in (ada, bob):
        await player.ask("ready")
    await world.deal(ada, bob)
    for player in (ada, bob):
        await player.ask("leave")
    await world.wait(1)
    await eve.get("contest", room_gone=True, closed=True)
    _, state = await world.get(f"/api/contest?contest={code}")
    assert (state["contest"], len(state["standings"])) == (ada.run["contest"], 2)
    assert "has closed" in (await eve.ask("join_room", code=code))["message"]


async def test_a_finished_racer_follows_the_rest_after_a_reconnection_and_a_visit_to_watch(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    await world.race(ada, bob, game=GAME)
    other = await world.race(cy, di, game=GAME)
    await ada.resign()
    back = await world.back(ada)
    await back.ask("sync", run=ada.run["run"])
    await back.ask("watch", code=other)
    await back.ask("watch", code=None)
    await bob.play(["deal"])
    await world.wait(1)
    await back.get("progress", contest=bob.run["contest"])


async def test_syncing_practice_does_not_end_spectating(world):
    ada, bob, eve = await world.players("ada", "bob", "eve")
    code = await world.race(ada, bob, game=GAME)
    await eve.ask("practice", game=GAME, deal=1)
    await eve.ask("watch", code=code)
    await eve.ask("sync", run=eve.run["run"])
    await bob.play(["deal"])
    await world.wait(1)
    await eve.get("progress", contest=bob.run["contest"])


async def test_a_challenge_has_the_terms_that_its_maker_chose(world):
    ada, bob = await world.players("ada", "bob")
    code = (await ada.ask("create_challenge", game=GAME, deal=7, undo="off", limit_ms=180_000))["code"]
    run = await bob.ask("join_challenge", code=code)
    assert (run["deal"], run["settings"]["undo"], run["limit_ms"]) == (7, "off", 180_000)


async def test_a_spectator_is_told_when_a_room_closes_without_a_race(world):
    ada, eve = await world.players("ada", "eve")
    await eve.ask("watch", code=await world.room(ada, seats=2))
    await ada.ask("leave")
    await world.wait(1)
    await eve.get("contest", room_gone=True, players=[])
