import asyncio

import pytest

from kabal_client.bot import SKILLS, play_room, play_run
from tests.support.world import eventually


@pytest.mark.parametrize("level", SKILLS)
async def test_each_level_wins_an_open_game(world, level):
    robot = await world.client("robot", bot=True)
    run = await robot.practice("eight-off", 1)
    await play_run(robot, run, level, speed=1e6)
    assert run.finish.outcome == "won"


async def test_a_bot_races_agrees_to_a_rematch_and_leaves_with_its_rival(world):
    await world.restart(countdown=0)
    ada, robot = await world.client("ada"), await world.client("robot", bot=True)
    await robot.join_room((await ada.create_room("easthaven")).code)
    playing = asyncio.create_task(play_room(robot, "easy", speed=1e6))
    for _ in range(2):
        await ada.ready()
        run = await ada.next_run()
        await ada.resign(run)
        first = (await ada.result(run)).standings[0]
        assert (first.name, first.bot) == ("robot", True)
    await ada.leave()
    await playing
    assert await world.query("SELECT * FROM rooms") == []


async def test_the_servers_own_bot_comes_back_after_a_restart_and_concedes(world):
    ada = await world.player("ada")
    assert await ada.refused("race_bot", game="eight-off") == "no_bot"
    world.bots = "kabal_cli.host.house_bots"
    await world.restart(max_house_bots=1)
    ada, bob = await world.back(ada), await world.player("bob")
    room = await ada.ask("race_bot", game="eight-off", level="easy")
    assert [(seat["name"], seat["bot"]) for seat in room["players"]] == [("ada", False), ("Easy 1", True)]
    assert await bob.refused("race_bot", game="eight-off") == "no_bot"
    await world.deal(ada)

    await world.restart()
    await world.wait(1)
    await eventually(lambda: room["players"][1]["id"] in world.node.sessions)
    ada = await world.back(ada)
    await ada.get("run")
    await world.win(ada)
    assert [it["outcome"] for it in (await ada.get("result"))["standings"]] == ["won", "resigned"]
