import pytest

from kabal_server.modes.house_bots.accounts import token_of
from kabal_server.rankings.rebuild import rebuild_entries, rebuild_ratings


@pytest.fixture(autouse=True)
async def _house_bots_played_by_the_test(world):
    world.bots = "tests.support.idle_child"
    await world.restart()


async def ladder(world):
    return {it["name"]: it["rating"] for it in (await world.board("rating", bots="true"))["entries"]}


async def race_house(world, player, level, *, wins):
    """Gives each side's rating before and after."""
    seat = (await player.ask("race_bot", game="eight-off", level=level))["players"][1]
    token = await world.node.store.read(lambda db: token_of(db, seat["id"]))
    house = await (await world.wire()).hello(token=token)
    await world.deal(player)
    await house.get("run")
    winner, loser = (player, house) if wins else (house, player)
    await world.win(winner)
    await loser.resign()
    standings = (await player.get("result", contest=player.run["contest"]))["standings"]
    for side in (player, house):
        await side.ask("leave")
    await world.drop(house)
    return {it["name"]: it["rating"] and (it["rating"]["before"], it["rating"]["after"]) for it in standings}


async def test_bots_are_rated_against_each_other_on_a_ladder_of_their_own(world):
    one, two = [await world.player(name, bot=True) for name in ("one", "two")]
    await world.duel(one, two)
    await world.win(one)
    await two.resign()
    await one.get("result")
    rungs = await ladder(world)
    assert list(rungs) == ["one", "two"] and rungs["one"] > 1500 > rungs["two"]
    assert await world.names_on("rating") == await world.names_on("fastest") == []
    assert (await world.board("rating"))["marks"] == {}


@pytest.mark.settings(rated_duels_per_day=1, rated_wins_over_fresh=1)
async def test_house_bots_are_fixed_marks_that_may_be_raced_without_limit(world):
    robot, marks = await world.player("robot", bot=True), (await world.board("rating", bots="true"))["marks"]
    assert marks == {"hard": 1800, "medium": 1500, "easy": 1200}
    for level, wins in [("easy", True), ("easy", True), ("easy", True), ("hard", False), ("hard", True)]:
        changes = await race_house(world, robot, level, wins=wins)
        assert changes[f"{level.title()} 1"] == (marks[level], marks[level])
        before, after = changes["robot"]
        assert (after > before) == wins and await ladder(world) == {"robot": after}

    assert await rebuild_ratings(world.node.store, "eight-off") == (0, 0)
    await world.node.store.write(lambda db: db.run("DELETE FROM entries"))
    assert await rebuild_entries(world.node.store, [robot.id], lambda *_: None) == 1
    await world.node.store.write(lambda db: db.run("UPDATE ratings SET mu = 1"))
    assert (await rebuild_ratings(world.node.store, "eight-off")).ratings == 1
    assert await ladder(world) == {"robot": after}


async def test_a_person_is_not_rated_against_a_house_bot(world):
    assert await race_house(world, await world.player("ada"), "easy", wins=True) == {"ada": None, "Easy 1": None}
    assert await ladder(world) == {}
