"""Signing out and deleting: what the player is told first, what stays on record, and that a ban stops neither."""

import pytest

from kabal_server.moderation.actions import Order
from tests.support.moderation import moderator, operator, refusal

DAY = 86_400


async def linked(world, player, **fields):
    return await (await world.wire()).hello(code=(await player.ask("code", purpose="link"))["code"], **fields)


async def account_only(world, player):
    return await (await world.wire()).hello(token=player.token, control="account")


async def is_free(world, name):
    answer = await (await world.wire()).ask("hello", protocol=1, name=name)
    assert answer["type"] == "welcome" or answer["code"] == "name_taken", answer
    return answer["type"] == "welcome"


async def test_the_summary_holds_the_clubs_and_the_unfinished_tournaments(world):
    ada, bob = await world.players("ada", "bob")
    club = await ada.ask("create_club", name="Class 5")
    await bob.ask("join_club", code=club["invitation"])
    cup = await ada.ask("create_tournament", name="Friday", format="arena", game="easthaven")
    await bob.ask("join_tournament", code=cup["join_code"])
    await ada.ask("practice", game="easthaven")
    await ada.ask("daily", game="easthaven")
    await ada.resign()
    await bob.ask("daily", game="easthaven")
    await linked(world, ada, control="none")

    own, other = await ada.ask("account"), await bob.ask("account")
    assert (own["played"], own["playing"], own["other_devices"], own["has_recovery_code"]) == (1, False, 1, False)
    assert own["clubs"] == [{"name": "Class 5", "organiser": True, "other_organisers": 0, "others": 1}]
    assert own["tournaments"] == [{"name": "Friday", "organiser": True, "other_organisers": 0, "others": 1}]
    assert (other["played"], other["playing"], other["other_devices"]) == (0, True, 0)
    assert [(it["organiser"], it["other_organisers"]) for it in other["clubs"] + other["tournaments"]] == [
        (False, 1)
    ] * 2
    await bob.ask("leave_club", code=club["code"])
    await bob.ask("leave_tournament", code=cup["code"])
    assert [(await bob.ask("account"))[part] for part in ("clubs", "tournaments")] == [[], []]


async def test_signing_out_ends_one_token_and_leaves_the_ways_back(world):
    ada = await world.player("ada")
    phone, line = await linked(world, ada, control="none"), await account_only(world, ada)
    recovery = (await ada.ask("code", purpose="recovery"))["code"]
    assert (await (await account_only(world, ada)).ask("sign_out"))["type"] == "ok"
    assert (await ada.get("error"))["key"] == "unavailable.sign_in_again"
    assert await line.refused("export") == "bad_token"
    assert await (await world.wire()).refused("hello", protocol=1, token=ada.token) == "bad_token"
    assert (await phone.ask("account"))["other_devices"] == 0
    assert (await (await world.wire()).hello(code=recovery)).id == ada.id


async def test_a_banned_player_can_export_and_delete_and_do_nothing_else(world):
    ada, _ = await world.players("ada", "bob")
    await operator(world).do(Order("ban", player="ada", reason="Insults."))
    await world.wait(1)
    assert await (await world.wire()).refused("hello", protocol=1, token=ada.token, control="none") == "banned"
    line = await account_only(world, ada)
    await world.wait(5)
    for request, fields in [
        ("rename", {"name": "eve"}),
        ("report", {"player": "bob", "topic": "other", "text": "Revenge."}),
        ("create_club", {"name": "Mine"}),
        ("code", {"purpose": "link"}),
        ("profile", {"player": "bob"}),
        ("follow_lobby", {}),
        ("watch", {"code": "ABCDEF"}),
        ("practice", {"game": "easthaven"}),
    ]:
        assert await refusal(line, request, **fields) == "not_in_control.account_only"
    assert (await line.ask("export"))["profile"]["player"]["name"] == "ada"
    assert (await line.ask("delete_account", confirm="ada"))["type"] == "ok"
    assert await world.query("SELECT ban_reason AS reason FROM players WHERE banned") == [{"reason": "Insults."}]
    assert [(it.action, it.reason) for it in (await operator(world).log(None)).lines] == [("ban", "Insults.")]
    await world.wait(1000 * DAY)
    assert not await is_free(world, "ada")


@pytest.mark.parametrize(("record", "days"), [(None, 30), ("report", 180), ("short ban", 180), ("long ban", 400)])
async def test_a_deleted_players_name_is_kept_for_a_time(world, record, days):
    ada, bob = await world.players("Adelheid", "bob")
    if record == "report":
        await bob.ask("report", player=ada.id, topic="other", text="Rude.")
    elif record:
        await operator(world).do(Order("ban", player=ada.id, duration_ms=(400 if "long" in record else 1) * DAY * 1000))
    await (await account_only(world, ada)).ask("delete_account", confirm="Adelheid")
    assert ("adelheid" in str(await world.query("SELECT * FROM former_names")).lower()) == bool(record)
    await world.wait((days - 1) * DAY)
    assert not await is_free(world, "AdeIheid")
    assert await (await world.back(bob)).refused("rename", name="Adelheid") == "name_taken"
    await world.wait(DAY + 3600)
    assert await is_free(world, "Adelheid")
    assert await world.query("SELECT * FROM former_names") == []


async def test_a_report_outlives_the_account_that_it_is_about(world):
    mia, (ada, bob) = await moderator(world), await world.players("ada", "bob")
    await bob.ask("report", player="ada", topic="other", text="Rude.")
    await ada.ask("delete_account", confirm="ada")
    (item,) = (await mia.ask("moderation_queue"))["items"]
    assert [case["text"] for case in item["cases"]] == ["Rude."]
