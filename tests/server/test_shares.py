"""No party can use up what others need: idle things have no cap, and scarce ones are shared between addresses."""

import pytest

from kabal_server.moderation.actions import Order
from kabal_server.modes.house_bots.accounts import token_of
from kabal_server.modes.rooms import jobs
from kabal_server.tournaments.entries import MOST_AT_ONCE
from kabal_server.tournaments.stock import deals_wanted
from tests.support.events import Event
from tests.support.moderation import moderator, operator, refusal
from tests.support.wins import line

pytestmark = pytest.mark.settings(proxies="127.0.0.1", arena_hours=0, max_house_bots=3)


async def from_address(world, number, *names, **fields):
    headers = {"X-Forwarded-For": f"192.0.2.{number}"}
    return [await (await world.wire(additional_headers=headers)).hello(name=name, **fields) for name in names]


async def race_bot(world, player, **fields):
    """Returns the bot, which the test plays."""
    bot_id = (await player.ask("race_bot", game="eight-off", **fields))["players"][1]["id"]
    token = await world.node.transactions.write(lambda tx: token_of(tx.db, bot_id))
    await world.deal(player, bot := await (await world.wire()).hello(token=token))
    return bot


async def rivals_of_bots(world):
    seated = """SELECT name FROM players JOIN seats ON seats.player_id = players.id
        WHERE house IS NULL AND code IN (SELECT code FROM seats WHERE borrower IS NOT NULL) ORDER BY name"""
    return [it["name"] for it in await world.query(seated)]


async def test_one_address_may_have_every_bot_until_another_wants_one(world):
    world.bots = "tests.support.idle_child"
    await world.restart()
    *pupils, late = await from_address(world, 1, "a1", "a2", "a3", "a4")
    bob, bea = await from_address(world, 2, "bob", "bea")
    (cy,), (dee,) = await from_address(world, 3, "cy"), await from_address(world, 4, "dee")
    for player, served in zip([*pupils, late, bob, bea, cy, dee], [1, 1, 1, 0, 1, 0, 1, 0], strict=True):
        answer = await player.ask("race_bot", game="eight-off")
        assert answer.get("key") == (None if served else "no_bot.busy")
    assert (await rivals_of_bots(world))[1:] == ["bob", "cy"]


async def test_a_bot_that_only_waits_for_a_rematch_goes_first_and_the_rival_of_one_that_races_plays_on(world):
    world.bots = "tests.support.idle_child"
    await world.restart()
    pupils, (bob,), (cy,) = [await from_address(world, n, *it.split()) for n, it in enumerate(["a1 a2 a3", "b", "c"])]
    bots = [await race_bot(world, pupil) for pupil in pupils]
    await bots[2].resign()

    await bob.ask("race_bot", game="eight-off")
    assert await rivals_of_bots(world) == ["a1", "a2", "b"]
    await cy.ask("race_bot", game="eight-off")
    assert (await rivals_of_bots(world))[1:] == ["b", "c"]
    playing = await world.query("SELECT player_id FROM runs WHERE outcome IS NULL")
    assert {it.id for it in pupils} <= {it["player_id"] for it in playing}


async def test_a_duel_from_which_the_house_bot_is_recalled_is_not_rated(world):
    world.bots = "tests.support.idle_child"
    await world.restart(max_house_bots=2)
    farmers, (accomplice,) = await from_address(world, 1, "a1", "a2", bot=True), await from_address(world, 2, "bob")
    for farmer in farmers:
        await race_bot(world, farmer, level="hard")
    await accomplice.ask("race_bot", game="eight-off")
    for farmer, deal in zip(farmers, world.dealer.dealt["eight-off"], strict=False):
        await farmer.play(line(deal))
        await farmer.get("finished", player=farmer.id)
    await world.wait(3600)
    rated = await world.query("SELECT name FROM players JOIN ratings ON ratings.player_id = players.id")
    assert rated == [{"name": "a2"}]


async def test_empty_rooms_expire_as_fast_as_they_were_made(world, monkeypatch):
    monkeypatch.setattr(jobs, "BATCH", 2)
    ada = await world.player("ada")
    for _ in range(7):
        await world.room(ada, seats=2)
    await world.wait(3600)
    assert await world.query("SELECT code FROM rooms") == []


async def test_nobody_can_use_up_anothers_allowance_of_tournaments(world):
    ada, eve = await world.players("ada", "eve")
    for _ in range(MOST_AT_ONCE):
        code = (await eve.ask("create_tournament", name="Spam", game="eight-off"))["code"]
        await eve.ask("direct", code=code, action="hand_over", player="ada")
    assert await refusal(eve, "create_tournament", name="Spam", game="eight-off") == "server_full.own_tournaments"
    assert (await ada.ask("create_tournament", name="Mine", game="eight-off"))["state"] == "open"


@pytest.mark.parametrize("how", ["ban", "deletion"])
async def test_what_only_they_were_in_is_called_off_when_a_player_is_gone(world, how):
    ada = await world.player("ada")
    wanted = await Event.create(world, ada, name="Wanted", listed=True)
    await wanted.organiser.ask("create_tournament", name="Empty", game="eight-off", listed=True)

    async def listed():
        await world.wait(2)
        return {it["name"] for it in (await world.get("/api/tournaments"))[1]["tournaments"]}

    if how == "deletion":
        await wanted.organiser.ask("delete_account", confirm="olga")
        assert await listed() == {"Wanted"}
    else:
        await operator(world).ban("olga")
        assert await listed() == {"Wanted"}
        await operator(world).ban("olga", banned=False)
        assert await listed() == {"Wanted", "Empty"}


async def test_an_idle_tournament_has_no_deals_laid_aside(world):
    await Event.create(world, await world.player("ada"))
    assert await world.node.transactions.read_now(deals_wanted)
    await world.wait(3601)
    assert not await world.node.transactions.read_now(deals_wanted)


async def test_the_senders_of_reports_take_turns_in_the_queue_and_the_banned_come_last(world):
    mia, (eve, ada, *_) = await moderator(world), await world.players("eve", "ada", "p1", "p2", "p3")
    for sender, accused in ((eve, "p1"), (eve, "p2"), (ada, "p3")):
        await sender.ask("report", player=accused, topic="name")
        await world.wait(1)

    async def queue():
        return [it["player"]["name"] for it in (await mia.ask("moderation_queue"))["items"]]

    assert await queue() == ["p1", "p3", "p2"]
    await operator(world).do(Order("ban", player="eve"))
    assert await queue() == ["p3", "p1", "p2"]
