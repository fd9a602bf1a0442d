"""The names that nobody may newly take, and invitations."""

import pytest

from kabal_engine import Refusal
from kabal_server.accounts.name_policy import check_honest, holds_any, read_barred_word
from kabal_server.accounts.players import create_player
from kabal_server.moderation.actions import Order
from kabal_server.modes.house_bots.accounts import new_bot
from tests.support.moderation import moderate, moderator, operator, refusal

POSING = {
    "bad_name.staff": [
        *("admin", "ADMIN", "Admin 2", "admin123", "adm1n", "аdmin", "ａｄｍｉｎ", "a.d.m.i.n", "TheAdmin", "aDmIn"),
        *("ada (moderator)", "[MOD] ada", "mod", "kabal staff", "Kabal Team", "System", "Ädmin", "ad\u200dmin"),
    ],
    "bad_name.bot_mark": [
        "ada [bot]",
        "ada (BOT)",
        "[b0t]ada",
        "ada ［ｂｏｔ］",
        "ada BOT",
        "ada b0t",
        "[bot] Jan de Bot",
        "ada <bot>",
        "ada 【bot】",
    ],
    "bad_name.mention": ["@everyone", "hi @here!", "＠Everyone", "@channel", "<@12345>"],
}
HONEST = [
    "ada",
    "badminton",
    "Vladimir",
    "Smooth Operator",
    "Modesty",
    "robot",
    "Abbot",
    "Jan de Bot",
    "JAN DE BOT",
    "Ben Bot",
    "@ada",
    "Easy 1",
    "Ada 807",
    "Ada (807)",
    "ada@411",
    "李明",
    "🙂",
]


@pytest.mark.parametrize(("key", "name"), [(key, name) for key, names in POSING.items() for name in names])
def test_a_name_that_poses_is_refused(key, name):
    with pytest.raises(Refusal) as refused:
        check_honest(name, bot=False)
    assert refused.value.key == key


def test_other_names_pass_and_a_bot_may_say_that_it_is_one():
    assert [check_honest(name, bot=False) for name in HONEST] == [None] * len(HONEST)
    assert check_honest("ada [bot]", bot=True) is None


@pytest.mark.parametrize(
    ("word", "refused", "allowed"),
    [
        ("Frog", ["frog", "FROG 9", "big_frog", "BigFrog", "fr0g", "f r o g", "frоg"], ["leapfrog", "frogs"]),
        ("frog*", ["frogs", "big frogman"], ["leapfrog"]),
        ("*frog*", ["leapfrogs", "xFR0Gx"], ["forge"]),
        ("tree frog", ["treefrog", "a Tree-Frog"], ["tree", "frog"]),
        ("88", ["ada88"], ["ada1988"]),
        ("*青蛙*", ["大青蛙王"], ["青山"]),
        ("ゴミ", ["ゴミ", "ｺﾞﾐ 2"], ["コミ"]),
        ("*ミコ*", ["ミコト"], ["ミゴト"]),
        ("หมู", ["หมู"], ["หมี"]),
        ("साला", ["साला", "सा\u200dला"], ["सोली", "साल"]),
        ("*바*", ["바보"], ["밥"]),
        ("ضفدع", ["ضفدع", "ضـفــدع", "ضِفْدَع"], ["ضفة"]),
        ("ضفـدع", ["ضفدع"], []),
        ("צפרדע", ["צְפַרְדֵּעַ"], []),
        ("frog", ["frög", "fro\u0e39g", "f r 0 g"], []),
        ("tea", ["Tom tea", "Tom 7ea", "t34"], ["Tom 734", "Tom_734", "Tom734", "734"]),
        ("*lol*", ["l0l"], ["Merry Owl 101"]),
        ("101", ["ada101", "ada 101"], ["lol"]),
        ("b00k", ["b00k", "book"], []),
        ("* rat", ["rat"], ["Murat"]),
    ],
)
def test_barred_words(word, refused, allowed):
    assert [name for name in refused + allowed if holds_any(name, (read_barred_word(word),))] == refused


async def test_new_names_are_checked_but_existing_accounts_and_house_bots_are_not(world):
    ada, frog = await world.players("ada", "frog")
    await world.node.transactions.write(lambda tx: create_player(tx, "admin", bot=False))
    await operator(world).do(Order("bar", word="frog"), Order("bar", word="easy"))
    for name in ("Frog 2", "admin 2", "ada [bot]", "@everyone"):
        assert await (await world.wire()).refused("hello", protocol=1, name=name) == "bad_name"
        assert await ada.refused("rename", name=name) == "bad_name"
    assert (await (await world.back(frog)).ask("rename", name="frog"))["type"] == "renamed"
    bot = await world.node.transactions.write(new_bot, "easy")
    assert [(await ada.ask("profile", player=it))["player"]["name"] for it in (bot, "admin")] == ["Easy 1", "admin"]


async def test_an_invitation_only_server(world):
    mia = await moderator(world)
    await world.restart(invitation_only=True)
    mia = await world.back(mia)

    async def refused(**fields):
        return await refusal(await world.wire(), "hello", protocol=1, **fields)

    async def invite(**fields):
        return (await mia.ask("moderate", action="invite", reason="Class 5.", **fields))["invitation"]["code"]

    code = await invite(uses=3)
    assert await refused(name="ada") == await refused(name="robot", bot=True) == "invitation_needed"
    assert await refused(name="ada", invitation="AAAA-AAAA-AAAA") == "invitation_needed.wrong"
    assert await refused(name="mia", invitation=code) == "name_taken"
    ada = await world.player("ada", invitation=f"http://club.example/#/invitation/{code.lower()}.", key="k")
    assert (await world.player("ada", invitation=code, key="k")).id == ada.id
    assert (await world.player("Bjørn", invitation=code)).welcome["player"]["name"] == "Bjørn"
    assert [it["used"] for it in (await mia.ask("invitations"))["invitations"]] == [2]
    await world.client("cy", invitation=code)

    short, withdrawn = await invite(duration_ms=60_000), await invite()
    await moderate(mia, "uninvite", code=withdrawn)
    await world.wait(60)
    assert {await refused(name="di", invitation=it) for it in (code, short, withdrawn)} == {"invitation_needed.wrong"}
    link = (await mia.ask("code", purpose="link"))["code"]
    assert (await (await world.wire()).hello(code=link)).id == mia.id
