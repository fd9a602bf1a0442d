"""Where a player stands does not depend on the page, the tab or a reload."""

import pytest
from playwright.async_api import expect

from tests.support.balancer import Balancer
from tests.support.browser import PHONE
from tests.support.world import eventually

pytestmark = pytest.mark.settings(countdown=0)
GAME = "easthaven"


async def quick_match(world, ada):
    bob = await world.player("bob")
    await ada.at_move(0)
    await world.wait(1)
    await bob.ask("queue", game=GAME)
    await ada.press("Quick match")
    await ada.see("rated race")
    await bob.get("run")
    return bob


async def test_a_race_outlives_reloads_on_other_pages_and_other_tabs_only_look(world, visit):
    ada = await visit(world)
    bob = await quick_match(world, ada)
    await ada.go("rules")
    await ada.page.reload()
    await ada.see("Your race is running: back to the table")
    await world.wait(61)

    tab = await ada.new_tab("account")
    await tab.see("Your race is live in another tab or device")
    await tab.go()
    await tab.see("You can play in one place at a time")
    await ada.go()
    await ada.tap("deal")
    await ada.client("client.ask({type: 'ping'})")
    await tab.press("Play here")
    await tab.at_move(1)
    await ada.see("Your race is live in another tab or device")

    await tab.press("Resign")
    await tab.press("Resign")
    await bob.resign()
    await tab.see("A rematch is not rated")
    await tab.page.reload()
    await expect(tab.page.locator(".overlay .own")).to_contain_text("1500")
    await tab.go("boards")
    await bob.ask("rematch")
    await tab.see("bob offers a rematch")
    await tab.press("Accept")
    await expect(tab.page.locator(".score h1 small")).to_have_text("race")


async def test_moves_made_offline_outlive_the_tab(world, visit):
    async with Balancer([world.settings["port"]]) as link:
        ada = await visit(link, f"practice/{GAME}/1")
        await ada.see("#1")
        link.drop_chance = 1
        link.cut()
        await ada.see("Your moves are kept")
        await ada.type_keys(["space", "z"] * 4)
        await ada.at_move(8)
        await ada.page.goto("about:blank")
        link.drop_chance = 0
        tab = await ada.new_tab()
        await tab.at_move(8)
        await tab.client("client.ask({type: 'ping'})")
        assert len(await world.query("SELECT seq FROM journal")) == 8
        ada.forgive_network_errors()


async def test_a_search_follows_the_game_and_outlives_a_reload_and_a_dropped_racer_is_told(world, visit):
    ada, bob = await visit(world, device=PHONE), await world.player("bob")
    await ada.at_move(0)
    await ada.press("Quick match")
    await ada.see("Looking for a rival at Easthaven")
    await ada.page.get_by_label("Game").select_option("eight-off")
    await ada.see("Looking for a rival at Eight Off")
    await ada.page.reload()
    await ada.see("Looking for a rival at Eight Off")
    await world.wait(1)
    await bob.ask("queue", game="eight-off")
    await ada.see("rated race")
    await ada.page.goto("about:blank")
    await eventually(lambda: len(world.node.sessions) == 1)
    await world.wait(61)
    await ada.go()
    await ada.see("You were away for too long")


async def test_a_latecomer_is_told_of_the_race_and_stays_out_after_leaving(world, visit):
    bob, cy, di = await world.players("bob", "cy", "di")
    code = await world.room(bob, cy, di, seats=4)
    for player in (cy, di):
        await player.ask("ready")
    await bob.ask("start")
    await world.deal(bob, cy, di)
    await cy.resign()
    ada = await visit(world, f"room/{code}")
    await ada.see("A race is under way")
    await expect(ada.page.locator(".seats li").first).to_have_text("bobhostRacing")
    await ada.press("Race a bot")
    await ada.press("Easy")
    await ada.see(f"Leave room {code}?")
    await ada.press("Stay")
    await ada.press("Leave")
    await ada.at_move(0)
    await ada.page.reload()
    await ada.at_move(0)
    assert len(await world.query("SELECT player_id FROM seats")) == 3

    await ada.go(f"watch/{code}")
    await expect(ada.page.locator("tbody tr td").first).to_have_text("cy")
    tab = await ada.new_tab()
    await tab.at_move(0)
    await di.resign()
    await world.wait(1)
    await expect(ada.page.locator("tbody tr")).to_have_count(2)


async def test_a_challenge_has_its_dialogs_terms_and_its_link_outlives_a_reload(world, visit):
    ada = await visit(world)
    await ada.at_move(0)
    await world.wait(1)
    await ada.press("Play a friend")
    await ada.page.get_by_label("Undo").select_option("off")
    await ada.page.get_by_label("Time").select_option(label="3 min")
    await ada.page.get_by_label("Deal number").fill("#7")
    await ada.press("Start a challenge")
    await ada.see("of 3:00")
    (made,) = await world.query("SELECT code, deal, undo FROM contests WHERE kind = 'challenge'")
    assert (made["deal"], made["undo"]) == (7, "off")
    await ada.press("Resign")
    await ada.press("Resign")
    await ada.see("Game over")
    await ada.page.reload()
    await expect(ada.page.get_by_label("The link to this challenge")).to_have_value(
        f"{ada.url}/#/challenge/{made['code']}"
    )
    await ada.press("Done")
    await ada.press("Play a friend")
    await ada.see(f"Your open challenges: Easthaven {made['code']}")


async def practise(visit, world):
    ada = await visit(world, f"practice/{GAME}/1")
    await ada.see("#1")
    await ada.tap("deal")
    await ada.client("client.ask({type: 'ping'})")
    return ada


async def runs_of(world):
    rows = await world.query("SELECT kind, outcome FROM runs JOIN contests ON contests.id = contest_id ORDER BY kind")
    return [(it["kind"], it["outcome"]) for it in rows]


@pytest.mark.parametrize("first_tab", ["open", "closed"])
async def test_a_tab_that_only_looks_asks_before_it_gives_up_practice(world, visit, first_tab):
    ada = await practise(visit, world)
    if first_tab == "closed":
        await ada.page.goto("about:blank")
    tab = await ada.new_tab("daily")
    await tab.press("Play")
    await tab.see("Give up this practice game?")
    await tab.press("Play on")
    assert await runs_of(world) == [("practice", None)]

    await tab.press("Play")
    await tab.press("Give it up")
    await tab.at_move(0)
    assert await runs_of(world) == [("daily", None), ("practice", "abandoned")]


async def test_a_tab_that_only_looks_does_not_ask_about_an_untouched_deal(world, visit):
    ada = await visit(world)
    await ada.at_move(0)
    tab = await ada.new_tab("daily")
    await tab.press("Play")
    await tab.at_move(0)
    assert await runs_of(world) == [("daily", None), ("practice", "abandoned")]


async def test_a_tab_that_only_looks_says_that_a_challenge_by_name_ends_practice(world, visit):
    ada, bob = await practise(visit, world), await world.player("bob")
    tab = await ada.new_tab("player/bob")
    await tab.press("Challenge")
    await tab.press("Send it")
    await tab.see("Your practice game goes on until the race starts")
    await tab.press("Send it")
    assert (await bob.get("duel"))["state"] == "open"


async def test_a_tab_that_only_looks_asks_before_it_ends_a_search(world, visit):
    ada = await visit(world)
    await ada.at_move(0)
    await ada.press("Quick match")
    await ada.see("Looking for a rival at Easthaven")
    tab = await ada.new_tab("daily")
    await tab.press("Play")
    await tab.see("Play here instead?")
    await tab.press("No, leave it there")
    assert await world.query("SELECT queued FROM players") == [{"queued": GAME}]

    await tab.press("Play")
    await tab.press("Play here")
    await tab.at_move(0)
    assert await runs_of(world) == [("daily", None), ("practice", "abandoned")]


async def test_a_tab_that_only_looks_asks_before_it_gives_up_a_seat(world, visit):
    code = await world.room(await world.player("bob"), seats=3)
    ada = await visit(world, f"room/{code}")
    await ada.see(f"Room {code}")
    tab = await ada.new_tab("daily")
    await tab.press("Play")
    await tab.press("Play here")
    await tab.see(f"Leave room {code}?")
    await tab.press("Stay")
    assert len(await world.query("SELECT player_id FROM seats")) == 2


async def test_the_ways_into_a_game_stay_while_a_tab_takes_the_table_over(world, visit):
    ada = await practise(visit, world)
    tab = await ada.new_tab("daily")
    await tab.see("Dailies")
    await tab.client("client.open().then(() => null)")
    await tab.page.evaluate("""() => {
      const note = () => (window.vanished ||= Boolean(document.querySelector(".starters:empty")));
      new MutationObserver(note).observe(document.body, {childList: true, subtree: true});
    }""")
    await tab.go()
    await tab.at_move(1)
    assert await tab.page.evaluate("window.vanished") is False


async def race_with_a_second_tab(world, visit):
    bob = await world.player("bob")
    ada = await visit(world, f"room/{await world.room(bob, seats=2, game='eight-off')}", PHONE)
    await bob.ask("ready")
    await ada.press("Ready")
    await ada.see("of 15:00")
    tab = await ada.new_tab()
    await tab.see("Your race is live in another tab or device")
    await expect(tab.page.locator("h1")).to_have_text("Eight Off")
    return ada, tab


async def close_and_be_missed(world, ada):
    playing = len(world.node.sessions)
    await ada.page.goto("about:blank")
    await eventually(lambda: len(world.node.sessions) < playing)
    await world.wait(2)
    await world.wait(2)


async def test_with_the_playing_tab_closed_a_second_one_warns_and_then_tells_of_the_loss(world, visit):
    ada, tab = await race_with_a_second_tab(world, visit)
    await close_and_be_missed(world, ada)
    await tab.see("Your race is running, and is lost if you stay away")
    await world.wait(61)
    await tab.see("Your game has ended")
    await tab.press("See the result")
    await tab.see("You were away for too long")


async def test_turning_to_the_second_tab_takes_up_a_race_that_nobody_has(world, visit):
    ada, tab = await race_with_a_second_tab(world, visit)
    await tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ada.client("client.ask({type: 'ping'})")
    assert await ada.client("client.state.inControl")
    await close_and_be_missed(world, ada)
    await tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await tab.see("of 15:00")


@pytest.mark.parametrize("meanwhile", ["practises", "has closed the page"])
async def test_a_loser_who_left_early_is_told_of_the_rating_change_once(world, visit, meanwhile):
    ada = await visit(world, device=PHONE)
    bob = await quick_match(world, ada)
    line = world.winning_line(bob)
    for label in ("Resign", "Resign", "Done"):
        await ada.press(label)
    await expect(ada.page.locator(".score h1 small")).to_contain_text("practice")
    if meanwhile != "practises":
        await close_and_be_missed(world, ada)
    await world.wait(100)
    await bob.play(line)
    await ada.go()
    (own,) = (it["rating"] for it in (await bob.get("result"))["standings"] if it["name"] != "bob")
    await ada.see(f"Your Easthaven race has closed. Your rating: {own['after']}? −{own['before'] - own['after']}")
    await ada.press("OK")
    await expect(ada.page.locator("body")).not_to_contain_text("race has closed")
