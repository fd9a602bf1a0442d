import pytest


async def test_a_race_starts_when_every_seat_is_filled_and_ready(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = await world.room(ada, bob, seats=3, deal=7, undo="off", limit_ms=120_000)
    await ada.ask("ready")
    await bob.ask("ready")
    room = await cy.ask("join_room", code=f" {code.lower()} ")
    assert [(seat["name"], seat["ready"]) for seat in room["players"]] == [("ada", True), ("bob", True), ("cy", False)]
    assert await ada.all("countdown") == []

    await cy.ask("ready")
    await world.deal(ada, bob, cy)
    assert ada.run["table"] == cy.run["table"]
    assert (ada.run["deal"], ada.run["limit_ms"], ada.run["settings"]["undo"]) == (7, 120_000, "off")
    await ada.play([f"{ada.run['table']['columns'][0][-1]}-c"])
    assert await ada.refused("move", run=ada.run["run"], seq=2, move="undo") == "illegal_move"


async def test_no_card_leaves_before_the_start(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.room(ada, bob, cy, deal=1)
    for player in (ada, bob, cy):
        await player.ask("ready")
    assert (await ada.get("countdown"))["starts_at"] == world.clock.wall + 3000
    await world.wait(2.999)

    ada = await world.back(ada)
    assert (await ada.ask("sync", run=ada.welcome["run"]))["type"] == "countdown"
    assert await ada.refused("move", run=ada.welcome["run"], seq=1, move="TC-c") == "not_started"
    await cy.ask("leave")
    resigned = await cy.get("finished")
    await cy.ask("sync", run=resigned["run"])
    for player in (ada, bob, cy):
        assert await player.all("run") == []

    await world.wait(0.001)
    assert (await ada.get("run"))["elapsed_ms"] == (await bob.get("run"))["elapsed_ms"] == 0


async def test_a_full_room_turns_people_away_until_someone_leaves(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = await world.room(ada, bob)
    assert await cy.refused("join_room", code=code) == "room_full"
    await ada.ask("leave")
    assert (await cy.ask("join_room", code=code))["host"] == bob.id
    await bob.ask("leave")
    await cy.ask("leave")
    assert await ada.refused("join_room", code=code) == "unknown_room"


async def test_the_host_may_start_with_those_who_are_ready(world):
    ada, bob, asleep, late = await world.players("ada", "bob", "asleep", "late")
    code = await world.room(ada, bob, asleep, seats=8)
    assert await ada.refused("start") == "no_rival"
    await bob.ask("ready")
    assert await bob.refused("start") == "not_host"
    await ada.ask("start")
    await world.deal(ada, bob)
    assert (len(ada.run["players"]), await asleep.all("countdown")) == (2, [])
    assert len((await late.ask("join_room", code=code))["players"]) == 4


async def test_a_race_waits_for_a_ready_player_who_has_dropped(world):
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob)
    await bob.ask("ready")
    await world.drop(bob)
    assert (await ada.ask("ready"))["players"][1]["away"] is True
    assert await ada.all("countdown") == []
    await world.deal(ada, await world.back(bob))


async def test_a_rematch_needs_everyone_and_has_a_new_deal(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob, deal=7)
    assert await ada.refused("rematch") == "run_in_progress"
    await ada.resign()
    await bob.resign()
    await ada.ask("rematch")
    assert await ada.all("countdown") == []
    await bob.ask("rematch")
    await world.deal(ada, bob)
    assert ada.run["deal"] == bob.run["deal"] != 7


@pytest.mark.settings(no_rate_limits=True)
@pytest.mark.sqlite_only
async def test_a_room_of_64_races_and_shares_its_progress_in_one_message(world):
    players = await world.players(*(f"p{number}" for number in range(64)))
    await world.race(*players, deal=1)
    for player in players:
        await player.play(["TC-c"])
    await world.wait(0.2)
    (progress,) = await players[0].all("progress")
    assert len(progress["players"]) == 64


async def test_seats_and_rooms_expire(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = await world.room(ada, bob)
    await world.drop(bob)
    await world.wait(600)
    assert len((await ada.all("room"))[-1]["players"]) == 1
    await world.wait(3600)
    assert (await ada.get("room"))["players"] == []
    assert await cy.refused("join_room", code=code) == "unknown_room"


async def test_quick_match_pairs_players_of_the_same_game(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await bob.ask("queue", game="easthaven")
    await world.duel(ada, cy, game="åtterkabal")
    assert {player["name"] for player in ada.run["players"]} == {"ada", "cy"}
    assert ada.run["commitment"] == cy.run["commitment"] is not None
    assert await bob.refused("join_room", code=(await ada.get("room"))["code"]) == "unknown_room"


async def test_nobody_is_paired_with_themselves_or_with_someone_who_left(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await bob.ask("queue", game="easthaven")
    await bob.ask("leave")
    await cy.ask("queue", game="easthaven")
    await world.drop(cy)
    await ada.ask("queue", game="easthaven")
    ada = await world.back(ada)
    await ada.ask("queue", game="easthaven")
    await ada.ask("queue", game="easthaven")
    await world.wait(10)
    assert await world.query("SELECT * FROM contests") == []


async def test_one_may_practise_while_waiting_in_the_queue(world):
    ada, bob = await world.players("ada", "bob")
    await ada.ask("queue", game="eight-off")
    await ada.ask("practice", game="easthaven")
    await bob.ask("queue", game="eight-off")
    await world.deal(ada, bob)
    assert ada.run["kind"] == "race"
