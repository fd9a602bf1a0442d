"""Games that the browser keeps by itself: offline practice, and tries at playing on from a review."""

import json

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE

REVIEW = "review/easthaven/5?moves=deal+deal"


async def elapsed(visitor):
    minutes, seconds = (await visitor.page.locator(".score .figures b").first.inner_text()).split(":")
    return 60 * int(minutes) + int(seconds)


async def move_clock(visitor, seconds):
    await visitor.page.evaluate("(ms) => { const was = Date.now; Date.now = () => was() + ms; }", seconds * 1000)


async def follow(visitor, name):
    await visitor.lift()
    await visitor.page.get_by_role("link", name=name).click()


async def test_an_offline_game_is_reached_from_the_table_and_its_clock_never_goes_back(world, visit):
    ada = await visit(world, "offline", PHONE)
    await ada.at_move(0)
    await follow(ada, "Play online")
    await ada.see("Quick match")
    await expect(ada.page.get_by_role("link", name="Your offline game")).to_have_count(0)
    await ada.go("offline")
    await ada.see("Offline: nobody has checked")
    await ada.type_keys(" ")
    await ada.at_move(1)
    await move_clock(ada, 300)
    await ada.see("5:0")
    await move_clock(ada, -3600)
    await follow(ada, "Play online")
    await ada.at_move(0)
    await follow(ada, "Your offline game")
    await ada.at_move(1)
    assert await elapsed(ada) >= 300
    await move_clock(ada, 300)
    await ada.see("10:")
    await ada.page.reload()
    await ada.at_move(1)
    assert 600 <= await elapsed(ada) < 900


async def test_two_tabs_play_one_offline_game(world, visit):
    ada = await visit(world, "offline")
    await ada.at_move(0)
    tab = await ada.new_tab("offline")
    await tab.at_move(0)
    for seq, (one, other) in enumerate([(ada, tab), (tab, ada), (ada, tab)], 1):
        await one.type_keys(" ")
        await other.at_move(seq)
    await tab.page.close()
    await ada.page.reload()
    await ada.at_move(3)


async def test_offline_a_lesson_leads_to_its_own_game_and_the_other_is_kept(world, visit):
    ada = await visit(world, "offline")
    await ada.at_move(0)
    await ada.type_keys(" ")
    await ada.at_move(1)
    await ada.go("learn")
    await ada.see("Each lesson takes two minutes")
    await ada.page.evaluate("Object.defineProperty(navigator, 'onLine', {value: false})")
    await ada.go("learn/eight-off")
    await follow(ada, "Skip the lesson")
    await ada.see("Offline: nobody has checked")
    await expect(ada.page.locator("h1")).to_contain_text("Eight Off")
    await ada.page.get_by_label("Game").select_option("easthaven")
    await ada.at_move(1)


async def test_with_a_network_but_no_server_a_lesson_leads_to_its_own_game_too(world, visit):
    ada = await visit(world)
    await ada.at_move(0)
    await ada.go("learn/eight-off")
    await ada.see("Skip the lesson")
    await world.stop()
    await follow(ada, "Skip the lesson")
    await follow(ada, "Practise offline")
    await ada.see("Offline: nobody has checked")
    await expect(ada.page.locator("h1")).to_contain_text("Eight Off")
    ada.forgive_network_errors()


async def test_playing_on_wipes_no_try(world, visit):
    ada = await visit(world, f"{REVIEW}&at=1")
    moves = ada.page.locator(".score .figures b").first

    async def play_on(expected):
        await ada.press("Play on from here")
        await expect(moves).to_have_text(expected)

    await play_on("1")
    await ada.type_keys("  ")
    await expect(moves).to_have_text("3")
    await follow(ada, "Back to the review")
    await play_on("3")
    await follow(ada, "Back to the review")
    await ada.press("Previous move")
    await play_on("0")
    await follow(ada, "Back to the review")
    await follow(ada, "Go on with your try")
    await expect(moves).to_have_text("3")

    tab = await ada.new_tab(ada.page.url.partition("#/")[2])
    await tab.see("Playing on")
    await tab.type_keys(" ")
    await expect(moves).to_have_text("4")
    await ada.press("Try again")
    await ada.press("Play on")
    await expect(moves).to_have_text("4")
    await ada.press("Try again")
    await ada.press("Give it up")
    await expect(moves).to_have_text("1")


async def test_the_single_try_that_release_1_1_stored_opens(world, visit):
    ada, address = await visit(world, "rules"), f"{REVIEW}&at=1&play="
    await ada.see("How to play")
    stored = json.dumps({"address": f"#/{address}", "moves": ["deal", "deal", "undo"]})
    await ada.page.evaluate("(stored) => localStorage['kabal.continuation'] = stored", stored)
    await ada.go(address)
    await expect(ada.page.locator(".score .figures b").first).to_have_text("3")


@pytest.mark.chromium_only("Playwright cannot stand in for a socket in Firefox")
async def test_a_page_that_was_loaded_with_no_server_leads_to_its_own_game_and_not_the_saved_one(world, visit):
    ada = await visit(world, "offline/easthaven")
    await ada.at_move(0)
    await ada.tap("deal")
    await ada.at_move(1)
    await ada.go("learn/eight-off")
    await ada.see("Skip the lesson")
    await ada.page.route("**/api/sign-in", lambda route: route.abort())
    await ada.page.route_web_socket("**/ws", lambda socket: socket.close())
    await ada.page.reload()
    await follow(ada, "Skip the lesson")
    await ada.page.locator(".sorry").get_by_role("link", name="Practise offline").click()
    await expect(ada.page.locator("h1")).to_contain_text("Eight Off")
    ada.forgive_network_errors()
