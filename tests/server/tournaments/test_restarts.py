"""A restart cuts everyone off, and they come back one by one. That must cost none of them a round or a match."""

from tests.support.events import Event


async def between_rounds(world, *players):
    event = await Event.create(world, *players, rounds=2, break_ms=1000)
    await event.round(*players)
    return event


async def second_before_a_walkover(world, *, absent, waiting):
    event = await Event.create(world, absent, waiting, format="knockout")
    await world.drop(absent)
    await event.direct("start_round")
    await world.wait(59)
    return event


async def test_a_round_waits_for_all_whom_the_restart_cut_off_and_no_longer(world):
    ada, bob, gone = await world.players("ada", "bob", "gone")
    event = await between_rounds(world, ada, bob, gone)
    await world.drop(gone)
    await world.restart()
    ada = await world.back(ada)
    await world.wait(15)
    assert (await event.state())["round"] == 1
    bob = await world.back(bob)
    await event.dealt(ada, bob)
    await event.finish(bob, ada)
    await world.wait(0.25)
    assert await event.points() == [("ada", 6), ("bob", 6), ("gone", 0)]


async def test_one_who_does_not_come_back_delays_the_round_by_twenty_seconds_and_then_holds_nobody_up(world):
    ada, bob = await world.players("ada", "bob")
    event = await between_rounds(world, ada, bob)
    await world.restart()
    ada = await world.back(ada)
    await world.wait(19.5)
    assert (await event.state())["round"] == 1
    await world.wait(0.5)
    await event.dealt(ada)
    await event.finish(ada)
    await world.wait(0.25)
    assert (await event.state())["state"] == "finished"


async def test_one_who_is_cut_off_in_the_countdown_can_play_after_the_others_have_finished(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=1)
    await event.direct("start_round")
    await world.restart()
    await world.wait(4)
    ada = await world.back(ada)
    await ada.get("run")
    await event.finish(ada)
    await world.wait(10)
    assert (await event.state())["racing"]
    bob = await world.back(bob)
    await bob.get("run")
    await event.finish(bob, cards=[2])
    assert await event.points() == [("bob", 2), ("ada", 0)]


async def test_a_walkover_goes_to_the_one_who_was_waiting_for_it(world):
    ada, bob = await world.players("ada", "bob")
    event = await second_before_a_walkover(world, absent=ada, waiting=bob)
    await world.restart()
    await world.wait(5)
    await world.back(bob)
    await world.wait(1)
    assert (await event.state())["bracket"][0]["winner"] == bob.id


async def test_a_rival_who_was_cut_off_is_given_time_to_come_back_before_a_walkover(world):
    ada, bob = await world.players("ada", "bob")
    event = await second_before_a_walkover(world, absent=ada, waiting=bob)
    await world.restart()
    ada = await world.back(ada)
    assert (await event.own(ada))["next_at"] == world.clock.wall + 20_000
    await world.wait(5)
    bob = await world.back(bob)
    await event.dealt(ada, bob)
