"""Finding a game: the front page, the lobby, challenges by name, and the wait for a rival."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.moderation import beat
from tests.support.page_audit import audit

GAME = "easthaven"


async def seated(visit, world, **options):
    visitor = await visit(world, f"practice/{GAME}/3", **options)
    await visitor.see("online")
    return visitor, await visitor.client("client.player.id")


async def fill_the_lobby(world):
    bob, cy, di, ed, flo = await world.players("bob", "<b>cy</b>", "di", "ed", "flo")
    await ed.ask("be_listed")
    await world.duel(di, ed)
    await bob.ask("list_challenge", code=(await bob.ask("create_challenge", game=GAME))["code"])
    await bob.resign()
    starts = world.clock.wall + 20 * 60_000
    await bob.ask(
        "create_tournament", name="Friday arena", format="arena", game="easthaven", starts=starts, listed=True
    )
    await flo.ask("queue", game="eight-off-easy")
    code = await world.room(cy, seats=4, public=True)
    await world.wait(2)
    return code


async def test_the_front_page_and_the_lobby_show_who_is_there_and_lead_to_them(world, visit):
    ada, _ = await seated(visit, world, device=PHONE)
    felt = await ada.page.locator(".felt").bounding_box()
    code = await fill_the_lobby(world)
    for words in ("6 players online", "2 playing, 1 waiting", "Join <b>cy</b>", "Beat bob", "Friday arena Starts in"):
        await ada.see(words)
    await ada.see("Watch live")
    assert await ada.page.locator(".felt").bounding_box() == pytest.approx(felt, abs=0.5)
    await audit(ada, "front-page")

    await ada.page.get_by_role("link", name="6 players online").click()
    await expect(ada.page.locator(".lobby .of-race")).to_contain_text("ed")
    await audit(ada, "lobby")
    await ada.page.get_by_role("link", name="Join", exact=True).click()
    await ada.see(f"Room {code}")


async def test_a_posted_challenge_is_listed_until_it_is_taken_down(world, visit):
    ada, bob = await visit(world, "lobby"), await world.player("bob")
    await ada.press("Post a challenge")
    await ada.press("Deal the cards")
    await expect(ada.page.locator(".score h1 small")).to_contain_text("challenge")
    await ada.client("client.ask({type: 'resign', run: client.state.run.state.run})")
    await world.wait(2)
    await ada.go("lobby")
    await ada.press("Take down")
    await ada.see("no longer listed")
    await world.wait(2)
    await ada.see("Nobody has posted a challenge")
    assert (await bob.ask("lobby"))["challenges"] == []


async def test_a_challenge_by_name_is_mistyped_declined_and_accepted(world, visit):
    (ada, _), bob = await seated(visit, world), await world.player("bob")

    async def send(name):
        await ada.page.get_by_label("Their name").fill(name)
        await ada.press("Send it")

    await ada.page.get_by_role("button", name="Challenge a player").click()
    await send("")
    await ada.see("Type the player's name.")
    await send("bobb")
    await ada.see("There is no player called")
    await audit(ada, "challenge-dialog")
    await send("Bob")
    await ada.see("Waiting for bob to answer")
    await bob.ask("decline_duel", offer=(await bob.get("duel", state="open"))["offer"])
    await ada.see("bob has declined your challenge.")

    await ada.go("player/bob")
    await ada.press("Challenge")
    await expect(ada.page.locator("dialog")).to_contain_text("No rating yet · first meeting")
    await ada.press("Send it")
    await expect(ada.page.locator(".awaited")).to_contain_text("Waiting for bob to answer")
    offer = (await bob.get("duel", state="open"))["offer"]
    await ada.page.reload()
    await ada.see("Waiting for bob to answer")
    await bob.ask("accept_duel", offer=offer)
    await expect(ada.page.locator(".overlay")).to_contain_text("No rating yet · first meeting")
    ada.forgive_network_errors()


async def test_a_challenge_shows_the_rivals_record_on_any_page_and_moves_no_card(world, visit):
    bob, cy = await world.players("bob", "cy")
    await beat(world, bob, cy)
    ada, ada_id = await seated(visit, world, device=PHONE)
    felt = await ada.page.locator(".felt").bounding_box()
    await bob.ask("offer_duel", player=ada_id, game="eight-off")
    await ada.see("bob challenges you at Eight Off")
    rating = (await bob.ask("profile"))["games"][1]["rating"]
    await ada.see(f"Rating {rating}? · first meeting")
    assert await ada.page.locator(".felt").bounding_box() == pytest.approx(felt, abs=0.5)
    await audit(ada, "challenged")
    bob.unread.clear()
    await ada.press("Accept")
    await world.deal(bob)
    await expect(ada.page.locator(".score .lanes")).to_contain_text(f"{rating}?")
    await expect(ada.page.locator(".front-lobby")).to_be_hidden()
    await world.win(bob)
    await ada.client("client.ask({type: 'leave'})")

    await ada.go("boards")
    await bob.ask("offer_duel", player=ada_id, game="eight-off")
    await ada.see("you trail 0–1")
    await ada.press("Decline")
    await bob.get("duel", state="declined")


async def test_one_who_waits_practises_and_is_then_offered_a_bot_and_a_ghost(world, visit, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    world.bots = "tests.transcripts.no_bots"
    await world.restart()
    bob, cy = await world.players("bob", "cy")
    await world.race(bob, cy, game=GAME)
    await world.win(bob)
    await cy.resign()
    ada, _ = await seated(visit, world, device=PHONE)
    await ada.press("Quick match")
    await ada.see("Looking for a rival at Easthaven")
    await ada.tap("deal")
    await ada.at_move(1)
    await ada.see("Practise meanwhile")

    await ada.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 10_000; }")
    await ada.see("Or race now, unrated:")
    await ada.see("Easy bot")
    await audit(ada, "stand-ins")
    await ada.press("Ghost, 1:40")
    await ada.press("Give it up")
    await expect(ada.page.locator(".score h1 small")).to_contain_text("ghost race, unrated")
    await expect(ada.page.locator(".score .lanes .name")).to_have_text("bobghost")
    await expect(ada.page.locator(".awaited")).to_be_empty()
    await audit(ada, "ghost-race")
    await ada.client("client.ask({type: 'resign', run: client.state.run.state.run})")
    await ada.see("bob won this deal in 1:40. A ghost race is not rated.")


async def test_looking_for_a_rival_says_what_it_costs_and_ends_no_practice(world, visit):
    (ada, _), bob = await seated(visit, world), await world.player("bob")
    await ada.tap("deal")
    await ada.press("Quick match")
    await expect(ada.page.locator("dialog")).to_contain_text("goes on until the race starts")
    await ada.press("Quick match")
    await ada.press("Cancel")
    await ada.page.get_by_role("button", name="Challenge a player").click()
    await expect(ada.page.locator("dialog")).to_contain_text("goes on until the race starts")
    await ada.page.get_by_label("Their name").fill("bob")
    await ada.press("Send it")
    await bob.get("duel", state="open")
    await ada.at_move(1)


async def test_a_challenge_outlasts_its_senders_moment_away(world, visit):
    (ada, ada_id), bob = await seated(visit, world), await world.player("bob")
    await bob.ask("offer_duel", player=ada_id, game=GAME)
    await ada.see("bob challenges you")
    await world.drop(bob)
    await ada.press("Accept")
    await ada.see("bob is away just now")
    bob = await world.back(bob)
    await ada.press("Accept")
    await world.deal(bob)


async def test_a_challenge_from_someone_who_has_joined_a_room_is_put_away(world, visit):
    (ada, ada_id), bob = await seated(visit, world), await world.player("bob")
    await bob.ask("offer_duel", player=ada_id, game=GAME)
    await world.room(bob, seats=2)
    await ada.press("Accept")
    await ada.see("no longer waiting")
    await expect(ada.page.locator(".awaited")).to_be_empty()


async def test_the_lobby_names_a_player_on_its_own_page_or_by_choice_and_a_first_visitor_sees_it_change(world, visit):
    (ada, _), stranger = await seated(visit, world, device=PHONE), await visit(world, "lobby")
    name, free = await ada.client("client.player.name"), stranger.page.locator(".lobby .of-online")

    async def named_after_a_while():
        await ada.client("client.ask({type: 'ping'})")
        await world.wait(2)
        await world.wait(2)
        return [it["name"] for it in (await world.get("/api/lobby"))[1]["players"]]

    assert await named_after_a_while() == []
    await ada.go("lobby")
    await ada.see("Others see your name here")
    await audit(ada, "being-listed")
    assert await named_after_a_while() == [name]
    await expect(free).to_contain_text(name)
    await ada.go("")
    await ada.see("player online")
    assert await named_after_a_while() == []
    await expect(free).not_to_contain_text(name)
    await ada.go("account")
    await ada.page.get_by_label("Name me in the lobby").check()
    assert await named_after_a_while() == [name]
    assert len(await world.query("SELECT id FROM players")) == 1


async def test_a_challenges_standings_keep_up_on_its_result_and_on_its_page(world, visit):
    (ada, _), (bob, cy) = await seated(visit, world), await world.players("bob", "cy")
    code = (await bob.ask("create_challenge", game=GAME))["code"]
    stranger = await visit(world, f"challenge/{code}")
    await ada.go(f"challenge/{code}")
    for label in ("Start", "Resign", "Resign"):
        await ada.press(label)
    await expect(ada.page.locator(".overlay tbody tr")).to_have_count(1)
    await cy.ask("join_challenge", code=code)
    await cy.resign()
    for standings in (ada.page.locator(".overlay tbody"), stranger.page.locator("tbody")):
        await expect(standings).to_contain_text("cy")


async def test_practice_after_a_race_with_a_bot_leaves_its_room(world, visit):
    world.bots = "kabal_cli.host.house_bots"
    await world.restart(countdown=0)
    ada, _ = await seated(visit, world)
    for label in ("Race a bot", "Easy"):
        await ada.press(label)
    await expect(ada.page.locator(".score .lanes")).to_be_visible()
    for label in ("Resign", "Resign"):
        await ada.press(label)
    await ada.see("Game over")
    assert await ada.client("client.state.room.kind") == "bot"
    await ada.press("New deal")
    await ada.see("practice")
    await ada.client("client.until(() => !client.state.room)")
    await ada.tap("deal")
    await ada.at_move(1)
