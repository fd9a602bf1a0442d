import json
import re


async def test_only_public_races_are_listed(world):
    ada, bob, cy, di, eve, fay = await world.players("ada", "bob", "cy", "di", "eve", "fay")
    await world.race(ada, bob)
    code = await world.race(cy, di, public=True)
    await world.duel(eve, fay)
    races = (await world.get("/api/races"))[1]["races"]
    assert [{player["name"] for player in race["players"]} for race in races] == [{"eve", "fay"}, {"cy", "di"}]
    assert races[1]["code"] == code


async def test_a_spectator_sees_progress_and_no_card_until_the_close(world):
    ada, bob, fan = await world.players("ada", "bob", "fan")
    code = await world.room(ada, bob)
    assert (await fan.ask("watch", code=code))["contest"] is None
    for player in (ada, bob):
        await player.ask("ready")
    await world.deal(ada, bob)
    await ada.play(world.winning_line(ada)[:-1])
    await world.wait(100)
    assert (await fan.get("progress"))["players"][0]["foundation"] == 51
    assert await bob.refused("watch", code=code) == "run_in_progress"
    assert not re.search(r'"[A2-9TJQK][CDHS]["-]', json.dumps(fan.heard))

    await ada.ask("leave")
    await bob.ask("leave")
    closed = await fan.get("contest", closed=True)
    assert (await world.get(f"/api/replays/{closed['standings'][0]['run']}"))[1]["player"]["name"] == "ada"


async def test_the_library_keeps_the_watched_race_up_to_date(world):
    ada, bob, fan = *await world.players("ada", "bob"), await world.client("fan")
    await fan.watch(await world.race(ada, bob, deal=1))
    await ada.play(["TC-c"])
    await world.wait(1)
    await fan.until(lambda: sum(player.moves for player in fan.watched.players))
    await ada.resign()
    await fan.until(lambda: fan.watched.standings)
    await fan.watch(None)
    assert (fan.watched, await bob.refused("contest", contest="NOPE")) == (None, "unknown_contest")
