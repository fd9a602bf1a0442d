"""Whoever can rule on a hold is told of it, and a hold that nobody rules on ends by itself."""

import asyncio
import json
import subprocess

import pytest

from kabal_server.moderation.actions import Order
from tests.released.full_site import reopen
from tests.support.events import Event
from tests.support.moderation import held_win, moderate, moderator, operator, told
from tests.support.wire import RELEASES

pytestmark = pytest.mark.settings(hold_ms_per_decision=300)
HOUR, DAY = 3600, 86_400


async def held(world):
    return {it.run for it in await operator(world).held()}


async def held_duel(world, winner, loser):
    run = await held_win(world, winner, loser)
    await loser.resign()
    await world.wait(1)
    return run


async def kinds_told(world, player):
    return [it["kind"] for it in await told(world, player)]


async def test_the_log_gives_once_a_command_that_works_when_it_is_pasted(world, tmp_path, caplog):
    await world.restart(data=tmp_path / "Åse's club $HOME")
    run = await held_duel(world, *await world.players("ada", "bob"))
    await world.restart()
    await world.wait(2)
    why, how = (it for it in caplog.messages if run in it)
    assert "'ada' is held until 2030-03-21 12:00 UTC" in why
    command = how.partition(": ")[2]
    env = {"KABAL_DATABASE": world.settings.get("database", "")}
    assert "postgresql:" not in caplog.text
    done = await asyncio.to_thread(subprocess.run, ["/bin/sh", "-c", command], cwd="/", env=env, capture_output=True)
    assert (done.returncode, await held(world), await world.names_on("fastest")) == (0, set(), ["ada"]), done.stderr


async def test_moderators_and_organisers_are_told_but_not_of_their_own_run_nor_twice(world):
    mia, ada, bob = await moderator(world), await moderator(world, "ada"), await world.player("bob")
    await told(world, mia), await told(world, ada)
    event = await Event.create(world, ada, bob, format="series", rounds=3)
    for _ in range(2):
        await event.direct("start_round")
        await world.deal(ada, bob)
        await world.win(ada, after=2)
        await bob.resign()
        await world.wait(1)
    assert [await kinds_told(world, it) for it in (mia, ada, bob)] == [["held_for_moderators"], [], []]
    (notice,) = await told(world, event.organiser)
    assert (notice["kind"], notice["params"]["tournament"]) == ("held_for_organisers", event.code)


async def test_a_hold_ends_after_seven_days_and_the_duel_is_then_rated(world):
    ada, bob = await world.players("ada", "bob")
    run = await held_duel(world, ada, bob)
    await ada.ask("appeal", run=run)
    await bob.ask("report", player="ada", topic="cheating", run=run)
    assert (await ada.ask("own_moderation"))["runs"][0]["hold_ends"] == world.clock.wall + 7 * DAY * 1000
    await world.restart(down_for=7 * DAY - 10)
    await world.wait(1)
    assert await held(world) == {run}
    await world.wait(10)
    assert (await held(world), await world.names_on("rating")) == (set(), ["ada", "bob"])
    ada = await world.back(ada)
    (notice,) = await told(world, ada)
    assert notice["message"].endswith("and now counts. A hold ends by itself after seven days.")
    assert [it.action for it in (await operator(world).log()).lines] == ["hold_ended"]
    cases = (await operator(world).review(run)).cases
    assert {it.kind: it.outcome for it in cases} == {"appeal": "upheld", "report": None}


async def test_an_account_with_two_holds_keeps_them_until_one_is_ruled_on(world):
    ada, bob = await world.players("ada", "bob")
    first, second = await held_duel(world, ada, bob), await held_duel(world, ada, bob)
    assert [it["hold_ends"] for it in (await ada.ask("own_moderation"))["runs"]] == [None, None]
    await world.wait(8 * DAY)
    assert await held(world) == {first, second}
    await operator(world).do(Order("release", run=first))
    await world.wait(HOUR)
    assert await held(world) == set()


@pytest.mark.parametrize("ruling", ["dismiss", "ban"])
async def test_a_hold_that_was_ruled_on_stays_until_the_ruling_is_reversed(world, ruling):
    ada, bob = await world.players("ada", "bob")
    run = await held_duel(world, ada, bob)
    case = (await ada.ask("appeal", run=run))["case"]["case"]
    (done,) = await operator(world).do(Order(ruling, case=case, player="ada"))
    await world.wait(8 * DAY)
    assert await held(world) == {run}
    await operator(world).do(Order("reverse", number=done.line.number))
    await world.wait(HOUR)
    assert await held(world) == set()


async def test_a_run_that_is_held_again_gets_seven_more_days(world):
    mia, (ada, bob) = await moderator(world), await world.players("ada", "bob")
    run = await held_duel(world, ada, bob)
    line = await moderate(mia, "release", run=run)
    await world.wait(8 * DAY)
    await operator(world).do(Order("reverse", number=line["number"]))
    await world.wait(1)
    await world.wait(6 * DAY)
    assert await held(world) == {run}
    await world.wait(DAY)
    assert await held(world) == set()


@pytest.mark.sqlite_only
async def test_a_hold_that_an_earlier_release_stored_is_told_of_and_has_seven_days_from_then(world, tmp_path, caplog):
    (release,) = (it for it in RELEASES if it.name == "1.1")
    await reopen(world, release, json.loads((release / "site.json").read_bytes()), tmp_path / "old")
    (run,) = await held(world)
    await world.restart(down_for=30 * DAY)
    await world.wait(1)
    assert (await held(world), f"admin release {run}" in caplog.text) == ({run}, True)
    await world.wait(7 * DAY)
    assert await held(world) == set()
