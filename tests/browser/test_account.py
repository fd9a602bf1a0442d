"""Nobody loses an account unawares."""

import json

import pytest
from playwright.async_api import expect

from kabal_engine import Refusal
from kabal_server.moderation.actions import Order
from tests.support.balancer import Balancer
from tests.support.browser import PHONE, downloaded
from tests.support.moderation import operator
from tests.support.page_audit import audit


async def shown_code(visitor):
    return await visitor.page.get_by_label("Your code").text_content()


async def enter(visitor, code):
    await visitor.page.get_by_label("A code from elsewhere").fill(code)
    await visitor.press("Use it")


async def lose_a_daily(visitor, keys=""):
    await visitor.go("daily")
    await visitor.page.get_by_role("button", name="Play", exact=True).first.click()
    await visitor.see("daily Mar 14")
    for seq, key in enumerate(keys, 1):
        await visitor.page.keyboard.press(key)
        await visitor.at_move(seq)
    await visitor.press("Resign")
    await visitor.press("Resign")
    await visitor.see("Game over")


async def test_a_recovery_code_survives_a_double_tap_on_a_slow_link_and_is_replaced(world, visit):
    ada = await world.player("ada")
    code = (await ada.ask("code", purpose="recovery"))["code"]
    async with Balancer([world.settings["port"]], delay=0.15) as link:
        phone = await visit(link, "account", PHONE)
        await phone.page.get_by_label("A code from elsewhere").fill(f'"{code.lower()}".')
        await phone.page.get_by_role("button", name="Use it").dblclick()
        await phone.see("signs all your other devices out")
        await phone.page.get_by_role("button", name="Use the code").dblclick()
        await phone.see("The code that you used no longer works")
        assert len((await shown_code(phone)).split("-")) == 6
        assert await phone.page.get_by_label("Your code").evaluate("(it) => it.scrollWidth <= it.clientWidth")
        await phone.press("I have written it down")
        await phone.see("You have a recovery code")

        token = await phone.page.evaluate("localStorage['kabal.token']")
        await phone.page.evaluate("(code) => import('/js/net/redeem.js').then((it) => it.redeem(code))", code)
        assert await phone.page.evaluate("localStorage['kabal.token']") == token
        await phone.page.reload()
        await expect(phone.page.get_by_label("Your name")).to_have_value("ada")
        await phone.page.close()


async def test_a_form_is_refused_offline_and_acts_once_when_it_is_sent_again(world, visit):
    ada = await visit(world, "account")
    await ada.page.get_by_label("Your name").fill("Åse")
    await world.stop()
    for _ in range(3):
        await ada.press("Save")
    await ada.see(Refusal.of("unreachable.offline").message)
    await world.start()
    await ada.client("client.until(() => client.state.connection === 'connected')")
    await ada.press("Save")
    await ada.see("Saved.")
    assert len(await world.query("SELECT answer FROM answers WHERE answer LIKE '%renamed%'")) == 1
    ada.forgive_network_errors()


async def test_the_written_down_code_never_ends_without_a_word(world, visit):
    ada = await visit(world, "account")
    await ada.press("Recovery code")
    await ada.press("I have written it down")
    await ada.press("Link a device")
    await (await world.wire()).hello(code=await shown_code(ada), control="none")
    await ada.press("Close")
    before = await world.query("SELECT digest FROM codes")
    for label in ("Recovery code", "Sign it out"):
        await ada.press(label)
        await expect(ada.page.get_by_role("dialog")).to_contain_text("The recovery code that you wrote down")
        await ada.press("Cancel")
    assert await world.query("SELECT digest FROM codes") == before
    await ada.press("Sign it out")
    await ada.press("Sign it out")
    await ada.see("Your old code no longer works")
    assert (
        len(await world.query("SELECT digest FROM tokens")) == len(await world.query("SELECT digest FROM codes")) == 1
    )


async def test_a_player_with_a_result_is_offered_a_code_and_warned_before_leaving_the_account(world, visit):
    bob, ada = await world.player("bob"), await visit(world, device=PHONE)
    await lose_a_daily(ada)
    await ada.press("Get a recovery code")
    await ada.press("I have written it down")
    await expect(ada.page.locator(".offer")).to_have_count(0)
    name = await ada.client("client.player.name")
    await ada.go("account")
    await enter(ada, (await bob.ask("code", purpose="link"))["code"])
    await ada.see(f"will stop being {name}, who has 1 contest played")
    await ada.press("Cancel")
    await enter(ada, "AAAA-AAAA")
    await ada.press("Use the code")
    await ada.see("That code is wrong")
    assert await ada.client("[client.player.name, client.state.connection]") == [name, "connected"]


async def test_two_accounts_in_one_browser_can_play_one_deal_in_different_ways(world, visit):
    bob, visitor = await world.player("bob"), await visit(world)
    await lose_a_daily(visitor, " z")
    await visitor.go("account")
    await enter(visitor, (await bob.ask("code", purpose="link"))["code"])
    await visitor.press("Use the code")
    await expect(visitor.page.locator("#me")).to_have_text("bob")
    await lose_a_daily(visitor, "  ")
    await world.wait(13 * 3600)
    await visitor.see("it matches the server's commitment")


async def test_a_browser_that_was_signed_out_says_so_and_becomes_no_stranger(world, visit):
    ada = await visit(world, "account")
    await ada.press("Link a device")
    phone = await (await world.wire()).hello(code=await shown_code(ada), control="none")
    await ada.go("daily")
    await phone.ask("revoke")
    await ada.see("You have been signed out")
    await ada.page.evaluate("localStorage.clear()")
    await ada.page.reload()
    await ada.see("You have been signed out")
    assert len(await world.query("SELECT id FROM players")) == 1
    await enter(ada, (await phone.ask("code", purpose="link"))["code"])
    await ada.see("The next are in")
    assert await ada.client("client.player.id") == phone.id


async def test_the_sign_in_outlives_script_storage_until_the_account_is_deleted(world, visit):
    """It begins with what release 1.0 stored: a token and a player, and no cookie."""
    player, ada = await world.player("ada"), await visit(world, "rules")
    stored = {"token": player.token, "player": {"id": player.id, "name": "ada", "bot": False}}
    await ada.page.evaluate(
        "(all) => { for (const it in all) localStorage[`kabal.${it}`] = JSON.stringify(all[it]) }", stored
    )
    async with ada.page.expect_response("**/api/sign-in"):
        await ada.page.reload()
    assert await ada.page.evaluate("document.cookie") == ""
    await ada.page.evaluate("localStorage.clear()")
    await ada.page.reload()
    await expect(ada.page.locator("#me")).to_have_text("ada")
    await ada.go("account")
    await ada.press("Delete account")
    await ada.page.get_by_label("Type your name").fill("ada")
    await ada.press("Delete")
    await ada.see("Your account has been deleted.")
    assert await ada.page.context.cookies() == []


async def organiser_of_things(world, visit):
    ada = await visit(world, device=PHONE)
    await lose_a_daily(ada, " ")
    await ada.client("client.ask({type: 'rename', name: 'Adelheid'})")
    await ada.client("client.ask({type: 'create_club', name: '<b>Class 5</b>'})")
    await ada.client("client.ask({type: 'create_tournament', name: 'Friday', format: 'arena', game: 'easthaven'})")
    await ada.go("account")
    return ada


async def test_signing_out_says_what_is_left_behind_and_leaves_nothing_for_the_next(world, visit):
    ada = await organiser_of_things(world, visit)
    await ada.page.get_by_label("Four-colour pack").check()
    player, other_tab = await ada.client("client.player.id"), await ada.new_tab("boards")
    await expect(other_tab.page.locator("#me")).to_have_text("Adelheid")
    await ada.page.bring_to_front()
    await ada.press("Sign out")
    for words in ("only organiser of the club <b>Class 5</b>", "the tournament Friday", "lost for good"):
        await ada.see(words)
    await audit(ada, "signing-out")
    await ada.press("Get a recovery code")
    code = await shown_code(ada)
    await ada.press("I have written it down")
    await ada.see("Your recovery code brings the account back.")
    await ada.press("Sign out")
    await ada.see("You have signed out")
    await audit(ada, "signed-out")
    await expect(other_tab.page.locator("#me")).to_have_text("You")
    for tab in (ada, other_tab):
        kept = set(await tab.page.evaluate("Object.keys(localStorage)"))
        assert kept == {"kabal.installation", "kabal.autoplay"}  # The fixture sets the second on every page.
    assert await ada.page.context.cookies() == await world.query("SELECT digest FROM tokens") == []

    await ada.page.go_back()
    await ada.go("account")
    await ada.see("You have no recovery code")
    assert await ada.client("client.player.id") != player
    await enter(ada, code)
    await ada.press("Use the code")
    await expect(ada.page.locator("#me")).to_have_text("Adelheid")
    ada.forgive_network_errors()


async def test_signing_out_forgets_the_game_that_another_tab_was_playing(world, visit):
    table = await visit(world, "daily")
    await table.page.get_by_role("button", name="Play", exact=True).first.click()
    await table.see("daily Mar 14")
    player, contest = await table.client("[client.player.id, client.state.run.state.contest]")
    ada = await table.new_tab("account")
    await ada.press("Sign out")
    await ada.see("A contest is under way, and its clock runs on.")
    async with table.page.expect_event("load"):
        await ada.press("Sign out")
    await table.page.get_by_role("button", name="Quick match").wait_for()
    await ada.page.wait_for_url("**/#/{signed-out,account}")
    await ada.page.wait_for_load_state()
    kept = await table.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert [it for it in (player, contest) if it in kept] == []
    ada.forgive_network_errors()


async def test_signing_out_is_refused_without_the_server_and_does_not_happen_later(world, visit):
    ada = await visit(world, "account")
    await ada.press("Sign out")
    await ada.see("lost for good")
    await world.stop()
    await ada.press("Sign out")
    await expect(ada.page.locator("dialog .message")).to_contain_text("The server is not answering.")
    await world.start()
    await ada.client("client.until(() => client.state.connection === 'connected')")
    assert len(await world.query("SELECT digest FROM tokens")) == 1
    ada.forgive_network_errors()


async def test_a_code_and_deleting_each_name_the_clubs_and_tournaments_first(world, visit):
    bob, ada = await world.player("bob"), await organiser_of_things(world, visit)
    await ada.press("Delete account")
    await ada.see("The club <b>Class 5</b> closes, since you are its last member.")
    await ada.see("The tournament Friday is left with no organiser.")
    await audit(ada, "deleting")
    await ada.press("Keep it")
    await enter(ada, (await bob.ask("code", purpose="link"))["code"])
    await ada.see("You are the only organiser of the club <b>Class 5</b>. Nobody else can run it.")
    await ada.press("Use the code")
    await ada.see("You are now playing as bob.")
    assert await world.query("SELECT DISTINCT player_id FROM tokens") == [{"player_id": bob.id}]


@pytest.mark.chromium_only("Playwright hears of no download in Firefox")
async def test_a_banned_player_exports_and_deletes(world, visit):
    ada = await organiser_of_things(world, visit)
    await operator(world).do(Order("ban", player="Adelheid", reason="Insults."))
    await world.wait(2)
    await ada.see("You are banned")
    await audit(ada, "banned")
    async with ada.page.expect_download() as download:
        await ada.press("Export")
    assert len(json.loads(await downloaded(await download.value))["runs"]) >= 1
    await ada.press("Delete account")
    for name, answer in (("bob", "confirm with your own name"), ("adelheid", "Your account has been deleted.")):
        await ada.page.get_by_label("Type your name").fill(name)
        await ada.press("Delete")
        await ada.see(answer)
    assert await world.query("SELECT deleted, banned FROM players") == [{"deleted": True, "banned": True}]


async def test_a_new_name_reaches_another_browser(world, visit):
    ada = await visit(world, "account")
    await ada.press("Link a device")
    await (await (await world.wire()).hello(code=await shown_code(ada))).ask("rename", name="Åse")
    await expect(ada.page.locator("#me")).to_have_text("Åse")
    await expect(ada.page.get_by_label("Your name")).to_have_value("Åse")


async def test_neither_back_nor_another_tab_shows_the_next_person_the_last_ones_club(world, visit):
    ada = await organiser_of_things(world, visit)
    (club,) = await world.query("SELECT code FROM clubs")
    other_tab = await ada.new_tab(f"club/{club['code']}")
    await other_tab.see("Class 5")
    await ada.page.bring_to_front()
    await ada.go(f"club/{club['code']}")
    await ada.see("Class 5")
    await ada.go("account")
    await ada.press("Sign out")
    await ada.see("lost for good")
    await ada.press("Sign out")
    await ada.see("You have signed out")
    await ada.page.evaluate("new Promise((done) => { onhashchange = () => done(null); history.back() })")
    for tab in (ada, other_tab):
        await expect(tab.page).to_have_url(f"{ada.url}/#/signed-out")
        await expect(tab.page.locator("body")).not_to_contain_text("Class 5")
    ada.forgive_network_errors()
