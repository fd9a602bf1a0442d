"""Dailies, boards and histories tell the truth, on a phone too."""

import pytest
from playwright.async_api import expect

from kabal_engine import Position
from tests.support.browser import PHONE
from tests.support.keys import keys_for_line


async def give_up_daily(world, player, moves):
    await player.ask("daily", game="eight-off")
    await world.wait(65)
    await player.play(world.winning_line(player)[:moves])
    await player.resign()


async def fits(visitor):
    return await visitor.page.evaluate(
        "[...document.querySelectorAll('.grid')].every((it) => it.scrollWidth <= it.clientWidth)"
    )


@pytest.mark.chromium_only("long, and other tests type in Firefox")
async def test_a_daily_won_across_midnight_has_its_rank_and_line_and_the_page_turns(world, visit):
    await world.wait_until("2030-03-14T23:59:59.500")
    ada = await visit(world, "daily")
    await ada.page.get_by_role("button", name="Play", exact=True).nth(1).click()
    await ada.see("daily Mar 14")
    await ada.go("daily")
    await ada.see("14")
    await world.wait(300)
    await ada.see("The next are in 23 h")
    await ada.press("Resume")
    await ada.at_move(0)
    record = world.dealer.dealt["eight-off"][-1]
    await ada.type_keys(keys_for_line(Position.start(record.game, record.deal), record.moves))
    await ada.see("1st of 1 This daily")
    assert "2030-03-14 🟩🟩🟩🟩🟩 5:00" in await ada.page.get_by_label("Your result, to share").input_value()
    await ada.go("daily")
    await ada.see("Yesterday: Won in 5:00.000")


@pytest.mark.settings(hold_ms_per_decision=300)
async def test_a_held_win_says_why(world, visit):
    bob, page = await world.player("bob"), await visit(world, "account")
    await page.page.get_by_label("A code from elsewhere").fill((await bob.ask("code", purpose="link"))["code"])
    await page.press("Use it")
    await page.see("You are now playing as bob")
    await bob.ask("daily", game="eight-off")
    await world.win(bob, after=2)
    for address in ("daily", "player/bob"):
        await page.go(address)
        await page.see("a lot like a computer's. That can happen by chance, so nobody is in trouble.")


async def test_a_long_board_on_a_phone(world, visit):
    players = await world.players(*(f"A very long name indeed{letter}" for letter in "abcdefghjkmnpqrstuvwxy"))
    for player in players:
        await give_up_daily(world, player, 30)
    await players[0].ask("delete_account", confirm="A very long name indeeda")
    ada = await visit(world, "Boards/Eight-Off/Daily", PHONE)
    await ada.see("at 1:05")
    await ada.see("The earlier time breaks a tie")
    await expect(ada.page.locator("td .name", has_text="Anonymous").locator("a")).to_have_count(0)
    assert await fits(ada)
    await ada.page.get_by_role("link", name="Next").click()
    await ada.page.get_by_role("link", name="Top").click()
    await expect(ada.page.locator("tbody tr")).to_have_count(20)
    assert await ada.page.evaluate("document.querySelector('main').scrollTop") == 0

    await ada.page.get_by_label("Date").fill("2030-03-01")
    assert "2030-03-01" not in ada.page.url
    await ada.press("Show")
    await ada.see("Nobody is on this board yet")

    await ada.go("daily")
    await ada.page.get_by_role("button", name="Play", exact=True).nth(1).click()
    await ada.press("Resign")
    await ada.press("Resign")
    await expect(ada.page.locator(".overlay .own td").first).to_have_text("23")
    await ada.see("Only the first 8")
    await world.wait(86400)
    await ada.page.get_by_role("link", name="Replay").click()
    await expect(ada.page.locator(".replays figure")).to_have_count(21)


async def test_a_rating_change_fits_a_phone_and_history_goes_both_ways(world, visit):
    ada, bob = await world.players("A very long name indeed", "Another long name, too")
    await world.duel(ada, bob)
    await bob.play(world.winning_line(bob)[:30])
    await world.win(ada, after=700)
    await bob.resign()
    phone = await visit(world, f"player/{bob.id}", PHONE)
    await expect(phone.page.locator(".change .loss")).to_be_visible()
    assert await fits(phone)
    await phone.page.evaluate(
        """async (standings) => document.querySelector("main").replaceChildren(Object.assign(
             (await import("/js/ui/standings.js")).standingsGrid(standings), {className: "overlay panel"}))""",
        (await ada.get("result"))["standings"],
    )
    assert await fits(phone)

    for _ in range(20):
        await world.wait(1)
        await bob.ask("create_challenge", game="eight-off")
        await bob.resign()
    await phone.page.reload()
    await phone.page.get_by_role("link", name="Older").click()
    await expect(phone.page.locator("tbody tr")).to_have_count(1)
    await phone.page.get_by_role("link", name="Newer").click()
    await expect(phone.page.locator("tbody tr")).to_have_count(20)


async def test_no_socket_is_tried_while_the_server_is_down(world, visit):
    """Firefox makes a page wait longer for each socket that has failed."""
    ada = await visit(world)
    await ada.at_move(0)
    await ada.page.evaluate("""() => {
      window.tried = {sockets: 0, fetches: 0};
      WebSocket = new Proxy(WebSocket, {construct: (real, given) => (tried.sockets++, new real(...given))});
      fetch = new Proxy(fetch, {apply: (real, _, given) => (tried.fetches++, real(...given))});
    }""")
    await ada.client("null")  # Fetches the module that the test reads through, while that can be done.
    await world.stop()
    await ada.client("client.until(() => tried.fetches >= 3)")
    before = await ada.page.evaluate("tried.sockets")
    await ada.client("client.until(() => tried.fetches >= 5)")
    assert await ada.page.evaluate("tried.sockets") == before
    await world.start()
    await ada.client("client.ask({type: 'ping'})")
    ada.forgive_network_errors()


async def test_the_bots_ladder_has_the_house_bots_among_its_entries(world, visit):
    one, two = [await world.player(name, bot=True) for name in ("one", "two")]
    await world.duel(one, two)
    await world.win(one)
    await two.resign()
    await one.get("result")
    ada = await visit(world, "boards/eight-off/bots", PHONE)
    names = ["Hard house bot", "one", "Medium house bot", "two", "Easy house bot"]
    await expect(ada.page.locator("tbody td:nth-child(2)")).to_have_text(names)
