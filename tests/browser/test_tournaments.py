"""Tournaments in the browser, for an organiser, a player and the audience."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.events import Event
from tests.support.page_audit import audit

pytestmark = pytest.mark.settings(countdown=0)
MARKUP = "<b>x</b><script>"


async def see_in_time(world, visitor, text):
    """The server merges its news, and sends it as its clock goes on."""
    for _ in range(10):
        await world.wait(1)
        await asyncio.sleep(0.1)
        if text in await visitor.page.locator("body").text_content():
            break
    await visitor.see(text)


async def join_as(visitor, name):
    await visitor.press("Join")
    await visitor.page.get_by_label("Your name in the table").fill(name)
    await visitor.page.keyboard.press("Enter")
    await visitor.see("You are in")


async def resign(visitor):
    await visitor.press("Resign")
    await visitor.press("Resign")


@pytest.mark.chromium_only
async def test_an_organiser_runs_a_cup_from_a_phone(world, visit):
    olga = await visit(world, "tournaments", PHONE)
    page = olga.page
    await olga.press("New tournament")
    await page.get_by_label("Cup").check()
    await page.get_by_label("Name", exact=True).fill(MARKUP)
    await page.get_by_text("More settings").click()
    for label, option in [("Rounds", "1"), ("Into the knockout", "2"), ("Between rounds", "Wait for me")]:
        await page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
    await page.get_by_label("List it").check()
    await audit(olga, "new-tournament")
    await olga.press("Create")
    join_code = await page.locator(".join-card b").text_content()
    event = Event(world, None, {"code": page.url.rpartition("/")[2], "join_code": join_code})
    await audit(olga, "invitation")

    ann, bob, cid = await world.players("ann", "bob", "cid")
    await event.join(ann, bob)
    await olga.press("Manage")
    await olga.press("Lock the door")
    await olga.see("newcomers are turned away")
    await olga.press("Approve each entry")
    await olga.see("Newcomers wait")
    await event.join(cid)
    await see_in_time(world, olga, "At the door")
    await audit(olga, "door")
    await olga.press("Admit")
    await olga.see("3\N{NO-BREAK SPACE}players")
    await olga.press("Start round 1")
    await olga.press("Start")
    await world.deal(ann, bob, cid)
    await see_in_time(world, olga, "0 of 3 finished")
    await event.finish(ann, bob, cid)
    await olga.press("Start the knockout")
    await olga.see("Now playing: the final")
    await event.dealt(ann, bob)
    await event.finish(bob, ann)
    await see_in_time(world, olga, "Won by bob")

    await olga.press("Runs")
    await page.get_by_role("listitem").filter(has_text="bob").get_by_role("button", name="Strike").click()
    await olga.press("Strike")
    await olga.see("Give a reason")
    await page.get_by_label("Reason").fill("He had help")
    await olga.press("Strike")
    await olga.see("Final: ann 0–1 bob")
    await olga.press("Keep the bracket")
    assert (await event.ranks())[0] == (1, "bob")
    await page.get_by_role("listitem").filter(has_text="bob").get_by_role("button", name="Strike").click()
    await page.get_by_label("Reason").fill("He had help")
    await olga.press("Strike")
    await olga.see("This changes the bracket")
    await olga.press("Undo them")
    await olga.see("Won by ann")
    for tab, expected in [("Runs", "Restore"), ("Log", "Reason: He had help"), ("Bracket", "Final"), ("Table", "R1")]:
        await olga.press(tab)
        await olga.see(expected)
        await audit(olga, tab)

    await olga.go("tournaments")
    await olga.see("Recent results")
    await audit(olga, "tournaments")
    await olga.go(f"player/{bob.id}")
    await expect(page.locator(".events .place")).to_have_text("2nd")


async def test_a_player_joins_practises_is_called_and_comes_back_while_a_projector_shows_it(world, visit):
    bob = await world.player("bob")
    event = await Event.create(world, bob, rounds=2)
    wall = await visit(world, f"projector/{event.code}")
    await wall.see("bob")
    await expect(wall.page.locator(".join-card")).to_have_count(0)
    await event.direct("set", settings={"show_join_code": True})
    await see_in_time(world, wall, event.join_code)

    ada = await visit(world, "tournaments")
    await ada.page.get_by_label("Have a code?").fill(f"http://elsewhere/j/{event.join_code.lower()}")
    await ada.press("Open")
    await join_as(ada, "ada")
    assert ada.page.url.endswith(f"/tournament/{event.code}")
    await ada.page.get_by_role("link", name="Practise").click()
    await ada.at_move(0)
    await ada.press("Quick match")
    await ada.see("it goes on without you")
    await ada.press("Wait")
    await event.direct("notice", text=f"Phones out {MARKUP}")
    await see_in_time(world, ada, f"olga says: Phones out {MARKUP}")
    await ada.press("OK")
    await expect(ada.page.locator(".notice")).to_have_count(0)

    tab = await ada.new_tab("rules")
    await tab.see("Your cards will go to another tab or device")
    await ada.page.close()
    await see_in_time(world, tab, "Waiting for the organiser to start round 1")
    await tab.client("client.until(() => client.state.inControl)")
    await event.direct("start_round")
    await world.deal(bob)
    await tab.see("Round 1 of 2 · Friday")
    await see_in_time(world, wall, "of 15:00")
    await expect(wall.page.locator(".card")).to_have_count(0)
    await event.finish(bob)
    await resign(tab)
    await see_in_time(world, tab, "You are 2nd of 2, with 0 points")
    await tab.page.get_by_role("link", name="Tournament", exact=True).click()
    await tab.press("Sit out")
    await tab.see("You are sitting out")

    await event.round(bob)
    await see_in_time(world, tab, "Won by bob")
    await see_in_time(world, wall, "bob's best run")
    await expect(wall.page.locator(".card")).to_have_count(52)
    await audit(wall, "projector")


@pytest.mark.chromium_only
async def test_a_match_is_offered_and_answered_in_a_room(world, visit):
    bob = await world.player("bob")
    ada = await visit(world, f"room/{await world.room(bob, seats=2)}", PHONE)
    await ada.press("Offer a match")
    await ada.press("Offer it")
    await ada.see("Waiting for an answer")
    await world.wait(1)
    await bob.ask("leave_tournament", code=(await bob.get("tournament"))["code"])
    await see_in_time(world, ada, "The match is off")

    offer = await bob.ask("offer_match", best_of=3)
    await see_in_time(world, ada, "bob offers a match, best of 3")
    await audit(ada, "offer")
    await ada.press("Accept")
    event = Event(world, None, {**offer, "join_code": None})
    for score in ("You trail 0–1 in this match", "You lost the match"):
        await see_in_time(world, ada, "Restart")
        await event.dealt(bob)
        await event.finish(bob)
        await expect(ada.page.locator(".score")).not_to_contain_text("all-time")
        await resign(ada)
        await see_in_time(world, ada, score)


@pytest.mark.chromium_only
async def test_an_arena_deals_the_next_duel_before_the_last_has_closed(world, visit):
    bob, cid = await world.players("bob", "cid")
    event = await Event.create(world, bob, format="arena")
    ada = await visit(world, f"join/{event.join_code}", PHONE)
    await join_as(ada, "ada")
    await event.direct("start_round")
    await event.dealt(bob)
    await resign(ada)
    await see_in_time(world, ada, "The arena ends in")
    await audit(ada, "arena-result")
    await event.join(cid)
    await world.wait(5)
    await event.dealt(cid)
    await expect(ada.page.locator(".score .lanes")).to_contain_text("cid")
    await event.finish(bob)
    await ada.go(f"tournament/{event.code}?tab=runs")
    await see_in_time(world, ada, "1/52")
    await audit(ada, "arena")
    await ada.page.get_by_role("link", name="To the table", exact=True).click()
    await ada.at_move(0)
    await expect(ada.page.locator(".overlay")).to_be_hidden()


@pytest.mark.chromium_only
async def test_a_large_field_shows_its_top_and_the_player_until_all_are_asked_for(world, visit):
    crowd = await world.players(*(f"player {number}" for number in range(65)))
    event = await Event.create(world, *crowd)
    ada = await visit(world, f"join/{event.join_code}", PHONE)
    await join_as(ada, "ada")
    await event.direct("start_round")
    await see_in_time(world, ada, "Restart")
    await resign(ada)
    for player in crowd:
        await player.get("run")
    await event.finish(*crowd, cards=[1] * len(crowd))
    await see_in_time(world, ada, "You are 66th of 66")
    await audit(ada, "large-result")
    await ada.page.get_by_role("link", name="Tournament", exact=True).click()
    await expect(ada.page.locator(".points-table tbody tr")).to_have_count(21)
    await ada.press("Show all 66")
    await expect(ada.page.locator(".points-table tbody tr")).to_have_count(66)


@pytest.mark.chromium_only
async def test_each_of_an_organisers_buttons_makes_its_ruling(world, visit):
    ann, bob, cid = await world.players("ann", "bob", "cid")
    event = await Event.create(world, ann, bob, cid, limit_ms=70_000)
    ada = await visit(world)
    await ada.at_move(0)
    await ada.go(f"tournament/{event.code}?tab=manage")
    page = ada.page
    await ada.see("To play, ask for the join code")
    await event.direct("add_organiser", player=await ada.client("client.player.id"))
    await see_in_time(world, ada, "Step down")

    async def answer(label):
        await ada.press(label)
        await expect(page.locator("dialog")).to_have_count(0)

    await ada.press("Settings")
    await page.get_by_role("combobox", name="Rounds", exact=True).select_option(label="5")
    await answer("Save")
    await ada.press("Remove a player")
    await page.get_by_role("combobox", name="Player").select_option(label="cid")
    await answer("Remove")
    for opening, closing in [("Admit again", "Admit"), ("New join code", "Change it"), ("Start round 1", "Start")]:
        await ada.press(opening)
        await answer(closing)
    await world.deal(ann, bob, cid)
    await see_in_time(world, ada, "Stop the round")
    await ada.press("Stop the round")
    await answer("Stop it")
    await ada.see("Start round 1 again")
    for tab, opening, closing in [("Runs", "Void the round", "Make it void"), ("Manage", "End role", "End role")]:
        await ada.press(tab)
        await ada.press(opening)
        await answer(closing)
    await ada.press("End the tournament")
    await answer("End it")
    await ada.press("Hand over")
    await page.get_by_label("Their name").fill("bob")
    await answer("Hand over")
    await expect(page.get_by_role("button", name="Manage")).to_have_count(0)

    rulings = (await event.state())["rulings"][1:]
    assert rulings[0]["changed"] == ["rounds"]
    made = "set remove admit new_join_code start_round abort_round void_round drop_organiser finish hand_over"
    assert " ".join(it["action"] for it in rulings) == made
