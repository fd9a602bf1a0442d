"""No review while the deal can be played for a rank, and a refusal that says when it opens."""

import pytest

from tests.support.clock import wall
from tests.support.events import Event

SEVEN = {"game": "eight-off", "deal": 7}


async def is_given(player, **fields):
    return (await player.ask("review", **fields))["type"] == "review"


def opens_at(refusal):
    return wall("{date}T{time}".format_map(refusal["params"]))


def whole_minute(ms):
    return ms + -ms % 60_000


async def test_a_daily_opens_an_hour_after_its_day(world):
    ada = await world.player("ada")
    run = (await ada.ask("daily", game="eight-off"))["run"]
    await ada.resign()
    status, refusal = await world.get(f"/api/review?run={run}")
    assert (status, refusal["code"], opens_at(refusal)) == (403, "still_open", wall("2030-03-15T01:00"))
    assert refusal["message"].endswith("opens at 01:00 UTC on 2030-03-15.")
    seed = world.dealer.dealt["eight-off"][-1].deal
    assert await ada.refused("review", game="eight-off", seed=seed) == "still_open"

    await world.wait_until("2030-03-15T00:59")
    assert not await is_given(ada, run=run)
    await world.wait(70)
    assert await is_given(ada, run=run)


async def test_a_race_opens_when_its_last_player_has_finished(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    began = world.clock.wall
    await ada.resign()
    for player in (ada, bob):
        refusal = await ada.ask("review", run=player.run["run"])
        assert (refusal["key"], opens_at(refusal)) == ("still_open.review_running", whole_minute(began + 900_000))
    await bob.resign()
    assert await is_given(ada, run=ada.run["run"])


async def test_practice_opens_when_it_ends_and_holds_nobody_else_back(world):
    ada = await world.player("ada")
    run = (await ada.ask("practice", **SEVEN))["run"]
    assert (await ada.ask("review", run=run))["key"] == "still_open.review_unfinished"
    assert await is_given(ada, **SEVEN)
    await ada.resign()
    assert await is_given(ada, run=run)


async def test_an_open_challenge_closes_every_route_to_its_deal_even_a_review_already_made(world):
    ada, bob = await world.players("ada", "bob")
    run = (await bob.ask("practice", **SEVEN))["run"]
    await bob.resign()
    assert await is_given(bob, run=run)
    await ada.ask("create_challenge", **SEVEN)
    await ada.resign()
    for route in ({"run": ada.run["run"]}, {"run": run}, SEVEN, {**SEVEN, "game": "eight-off-easy"}):
        assert opens_at(await bob.ask("review", **route)) == wall("2030-03-16T12:00")
    assert await is_given(bob, game="eight-off", deal=1)
    await world.wait(48 * 3600 + 10)
    assert await is_given(ada, run=ada.run["run"])


async def test_a_deal_that_a_host_has_named_waits_for_its_race(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.room(ada, bob, deal=7)
    assert (await cy.ask("review", **SEVEN))["key"] == "still_open.review_planned"
    for player in (ada, bob):
        await player.ask("ready")
    await world.deal(ada, bob)
    assert (await cy.ask("review", **SEVEN))["key"] == "still_open.review_running"
    for player in (ada, bob):
        await player.resign()
    assert await is_given(cy, **SEVEN)


@pytest.mark.parametrize(("deals", "opens"), [([7, 7], False), ([7, 17], True)])
async def test_a_round_opens_unless_a_later_round_has_its_deal(world, deals, opens):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=2, deals=deals)
    assert (await ada.ask("review", **SEVEN))["key"] == "still_open.review_planned"
    await event.direct("start_round")
    await event.dealt(ada, bob)
    await event.finish(ada, bob)
    assert await is_given(ada, run=ada.run["run"]) == opens


@pytest.mark.settings(no_rate_limits=True)
async def test_a_duel_on_a_shared_deal_waits_for_the_other_duels(world):
    players = await world.players(*(f"player {number}" for number in range(66)))
    event = await Event.create(world, *players, format="arena")
    for player in players[4:]:
        await player.ask("sit_out", code=event.code)
    await world.wait(1)
    await event.direct("start_round")
    await event.direct("pause")
    await event.dealt(*players[:4])
    first = [it for it in players[:4] if it.run["contest"] == players[0].run["contest"]]
    await event.finish(*first)
    refusal = await first[0].ask("review", run=first[0].run["run"])
    assert world.clock.wall < opens_at(refusal) <= whole_minute(world.clock.wall + first[0].run["limit_ms"])
    await event.finish(*(it for it in players[:4] if it not in first))
    await world.wait(1)
    assert await is_given(first[0], run=first[0].run["run"])
