import asyncio
from contextlib import asynccontextmanager

import pytest

from kabal_client import Api
from kabal_client.bot import play_room, play_run, play_tournament
from kabal_engine import Refusal
from kabal_server.tournaments import starter
from tests.support.events import Event
from tests.support.wire import PATIENCE
from tests.support.world import eventually

pytestmark = pytest.mark.settings(no_rate_limits=True, countdown=0)


@asynccontextmanager
async def time_passing(world):
    async def pass_time():
        while True:
            await world.wait(0.25)
            await asyncio.sleep(0.02)

    passing = asyncio.create_task(pass_time())
    async with asyncio.timeout(4 * PATIENCE):
        yield
    passing.cancel()


async def test_a_series_from_its_creation_to_its_table_across_a_restart(world):
    olga, ada, bob, fan = [await world.client(name) for name in ("olga", "=ada", "Åse", "fan")]
    made = await olga.tournaments.create("Friday", "eight-off", rounds=1, door="approval")
    ending = asyncio.create_task(fan.tournaments.finished(f"{world.url}/t/{made.code}"))
    for player in (ada, bob):
        assert (await player.tournaments.join(made.join_code)).you.waiting_for == "approval"
        await olga.tournaments.direct(made.code, "admit", player=player.player.name)
    await world.restart()
    await eventually(lambda: len(world.node.sessions) == 4)
    await olga.tournaments.direct(made.code, "set", settings={"undo": "off"})
    await olga.tournaments.direct(made.code, "start_round")
    for player in (ada, bob):
        run = await player.tournaments.next_run(made.code)
        assert (run.tournament, run.settings.undo) == (made.code, "off")
        await player.resign(run)
    async with time_passing(world):
        assert [row.name for row in (await ending).standings] == ["=ada", "Åse"]
        assert await ada.tournaments.next_run(made.code) is None
    assert "Åse" in (await fan.api.tournament_csv(made.code)).decode("utf-8-sig")
    assert [it.rank for it in (await ada.api.tournaments(player="Åse")).tournaments] == [1]
    assert (await fan.api.tournaments(player="Åse")).tournaments == []
    assert len((await fan.api.tournament_runs(made.code, round=1)).runs) == 2


@pytest.mark.parametrize(("choices", "words"), [({"round": 3}, "there is no round"), ({"rounds": 0}, "rounds")])
async def test_a_bad_choice_is_refused_by_name(world, choices, words):
    with pytest.raises(Refusal, match=words):
        await (await world.client("olga")).tournaments.create("Friday", "eight-off", **choices)


@pytest.mark.settings(no_rate_limits=True, countdown=0, max_page=2)
async def test_the_feed_and_the_log_are_read_whole_through_pages_and_an_outage(world):
    ada, bob = await world.players("ada", "bob")
    codes = []
    for number in range(3):
        event = await Event.create(world, ada, bob, rounds=1, organiser=f"olga {number}")
        await event.round(ada, bob)
        codes.append(event.code)
    api = Api(world.url, ada.token)
    assert len((await api.tournament_log(event.code)).entries) == (await event.state())["log_length"] > 2
    feed = api.follow_results(every_seconds=0.01)
    assert [(await anext(feed)).code for _ in codes] == codes
    await world.stop()
    coming = asyncio.ensure_future(anext(feed))
    assert not (await asyncio.wait([coming], timeout=0.1))[0]
    await world.start()
    event.organiser = await world.back(event.organiser)
    await event.direct("void_round", round=1)
    assert ((await coming).code, (await coming).number) == (event.code, 4)


async def test_a_bot_plays_a_whole_cup(world):
    ada, robot = await world.client("ada"), await world.client("robot", bot=True)
    made = await ada.tournaments.create("Cup", "eight-off", "cup", rounds=1, qualifiers=2, timed=True)
    await ada.tournaments.join(made.code)
    playing = asyncio.create_task(play_tournament(robot, made.join_code, "easy", speed=1e6))
    await eventually(lambda: robot.state.tournaments.following)
    await ada.tournaments.direct(made.code, "start_round")
    async with time_passing(world):
        while run := await ada.tournaments.next_run(made.code):
            await ada.resign(run)
        final = await playing
    assert (final.state, final.bracket[-1].winner, final.standings[0].wins) == ("finished", robot.player.id, 1)


async def test_a_bot_plays_on_in_a_round_that_lists_no_rivals(world, monkeypatch):
    monkeypatch.setattr(starter, "MOST_LISTED", 1)
    robot, event = await world.client("robot", bot=True), await Event.create(world, await world.player("ada"))
    await robot.tournaments.join(event.join_code)
    await event.direct("start_round")
    await world.wait(1)
    run = await robot.tournaments.next_run(event.code)
    assert run.rivals(robot.player.id) == []
    await play_run(robot, run, speed=1e6)
    assert run.finish.outcome == "won"


async def test_a_bot_in_a_room_accepts_a_match(world):
    ada, robot = await world.client("ada"), await world.client("robot", bot=True)
    await robot.join_room((await ada.create_room("eight-off")).code)
    playing = asyncio.create_task(play_room(robot, "easy", speed=1e6))
    match = await ada.tournaments.offer_match(1)
    async with time_passing(world):
        await ada.resign(await ada.tournaments.next_run(match.code))
        await ada.tournaments.finished(match.code)
        await ada.leave()
        await playing
    assert (await ada.api.tournament(match.code)).standings[0].name == "robot"
