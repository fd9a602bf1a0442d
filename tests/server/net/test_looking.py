"""A connection that only looks, and what `welcome` tells one that takes control."""

import pytest


async def passive(world, player, control="none", **fields):
    return await (await world.wire()).hello(token=player.token, control=control, **fields)


async def test_looking_leaves_a_race_alone_and_tells_of_it(world):
    ada, bob = await world.players("ada", "bob")
    code = await world.race(ada, bob, game="easthaven")
    tab = await passive(world, ada)
    assert (tab.welcome["control"], tab.welcome["run"]) == (False, None)
    await tab.get("whereabouts", connected=True, playing="race", room=code)
    assert (await tab.ask("watch", code=code))["type"] == "contest"
    assert (await tab.ask("rename", name="Ada L"))["type"] == "renamed"
    assert (await tab.ask("code", purpose="link"))["type"] == "code"
    run = ada.run["run"]
    for type, fields in [("move", {"run": run, "seq": 1, "move": "deal"}), ("sync", {"run": run}), ("leave", {})]:
        assert await tab.refused(type, **fields) == "not_in_control"
    await tab.socket.close()
    await world.wait(61)
    await ada.play(["deal"])


async def test_a_passive_session_hears_of_changes(world):
    ada = await world.player("ada")
    tab = await passive(world, ada)
    await tab.get("whereabouts", connected=True, playing=None)
    await ada.ask("daily", game="easthaven")
    await tab.get("whereabouts", playing="daily")
    await world.drop(ada)
    await world.wait(2)
    await tab.get("whereabouts", connected=False, playing="daily")


async def test_if_free_yields_to_any_session_but_ones_own(world):
    ada = await world.player("ada")
    first = ada.welcome["session"]
    assert not (await passive(world, ada, "if_free")).welcome["control"]
    again = await passive(world, ada, "if_free", after_session=first)
    assert again.welcome["control"]
    await ada.get("error", code="replaced")
    assert not (await passive(world, ada, "if_free", after_session=first)).welcome["control"]
    await world.drop(again)
    assert (await passive(world, ada, "if_free")).welcome["control"]


@pytest.mark.parametrize("way", ["revoke", "recovery", "delete_account"])
@pytest.mark.parametrize("control", ["take", "none"])
async def test_a_device_that_is_signed_out_stops_playing_and_looking(world, way, control):
    thief = await world.player("ada")
    link, recovery = [(await thief.ask("code", purpose=it))["code"] for it in ("link", "recovery")]
    thiefs_tab = await passive(world, thief)
    owner = await (await world.wire()).hello(code=recovery if way == "recovery" else link, control=control)
    if way != "recovery":
        await owner.ask(way, **{"confirm": "ada"} if way == "delete_account" else {})
    await thief.get("error")
    await thiefs_tab.get("error", code="bad_token")
    await thief.socket.wait_closed()
    assert await (await world.wire()).refused("hello", protocol=1, token=thief.token) == "bad_token"


async def test_welcome_points_to_the_last_result_and_to_open_challenges(world):
    ada = await world.player("ada")
    code = (await ada.ask("create_challenge", game="easthaven"))["code"]
    await ada.resign()
    back = await world.back(ada)
    assert back.welcome["last_run"] == ada.run["run"]
    assert back.welcome["challenges"] == [{"code": code, "game": "easthaven"}]
    await world.wait(49 * 3600)
    welcome = (await world.back(ada)).welcome
    assert (welcome["last_run"], welcome["challenges"]) == (None, [])


async def test_one_who_was_dropped_from_a_race_is_told_however_late_they_return(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await world.drop(ada)
    await world.wait(61)
    await world.wait(86_400)
    assert (await world.back(ada)).welcome["last_run"] == ada.run["run"]
