"""Appeals, reports and rulings, from both sides, on a small phone."""

import pytest
from playwright.async_api import expect

from kabal_server.moderation.actions import Order
from tests.support.browser import PHONE
from tests.support.events import Event
from tests.support.moderation import held_win, live_final, moderator, operator, told

pytestmark = [pytest.mark.chromium_only("long"), pytest.mark.settings(hold_ms_per_decision=300, no_rate_limits=True)]
MARKUP = "<img src=x onerror=alert(1)> " + "long" * 30


async def signed_in(visit, world, player, address):
    visitor = await visit(world, "rules", PHONE)
    await visitor.see("Easthaven")
    await visitor.page.evaluate("(token) => localStorage['kabal.token'] = JSON.stringify(token)", player.token)
    await visitor.page.goto(f"{visitor.url}/?#/{address}")
    visitor.go = lambda address: visitor.page.evaluate("(it) => location.hash = it", f"#/{address}")
    return visitor


async def shows(visitor, text):
    await visitor.see(text)
    assert await visitor.page.locator("main").evaluate("(it) => it.scrollWidth <= it.clientWidth")


async def answer(visitor, opener, text, yes=None):
    await visitor.press(opener)
    await visitor.page.locator("dialog textarea").fill(text)
    await visitor.press(yes or opener)


async def follow(visitor, link):
    await visitor.lift()
    await visitor.page.get_by_role("link", name=link, exact=True).first.click()


async def test_an_appeal_and_a_report_are_decided_and_the_ruling_is_reversed(world, visit):
    ada, bob, mia = await world.players("ada", "bob", "mia")
    run = await held_win(world, ada, bob)
    player = await signed_in(visit, world, ada, "appeals")
    await shows(player, "the hold ends by itself")
    figures = player.page.get_by_text("real choices")
    await expect(figures).to_be_hidden()
    await player.page.get_by_text("The figures").click()
    await expect(figures).to_be_visible()
    await answer(player, "Appeal", MARKUP, "Send")
    await player.see("This server has no moderator")
    await player.press("OK")
    await shows(player, MARKUP)
    await player.go("moderation")
    await player.see("Only this server's moderators")

    await operator(world).do(Order("grant", player="mia"))
    desk = await signed_in(visit, world, mia, "account")
    await shows(desk, "You are now a moderator")
    await follow(desk, "Open the queue")
    await shows(desk, MARKUP)
    await follow(desk, "Review")
    await shows(desk, "its cards stay hidden")
    await expect(desk.page.locator("[data-card]")).to_have_count(0)

    await bob.resign()
    await player.go(f"player/{bob.id}")
    await answer(player, "Report", "He gave up.", "Send")
    await player.see("Your report has been sent")
    await player.press("Block")
    await shows(player, "Unblock")

    await desk.page.reload()
    await expect(desk.page.locator("[data-card]")).to_have_count(52)
    await desk.press("Next")
    await desk.see("Move 1 of")
    await shows(desk, "Time taken by each move")
    await answer(desk, "Release", " ")
    await desk.see("Give a reason.")
    await desk.page.locator("dialog textarea").fill("Quick, but honest.")
    await desk.page.locator("dialog").get_by_role("button", name="Release").dblclick()
    await desk.see("Line 2")
    await shows(player, "has been released, and now counts. The reason given: Quick, but honest.")
    await player.press("OK")
    await expect(player.page.locator("#alarm")).not_to_contain_text("released")
    assert await world.names_on("fastest") == ["ada"]

    await desk.go("moderation/log")
    await shows(desk, "Made a moderator")
    await desk.page.get_by_role("button", name="Reverse").first.click()
    await desk.page.locator("dialog textarea").fill("Too hasty.")
    await desk.press("Reverse")
    await desk.see("reverses line 2")
    assert [it.run for it in await operator(world).held()] == [run]

    await desk.go("moderation/rooms")
    await shows(desk, "Watch")
    await follow(desk, "Players")
    await desk.page.get_by_label("Any part of a name").fill("AD")
    await desk.press("Find")
    await expect(desk.page.locator(".entries li")).to_have_count(1)
    await follow(desk, "ada")
    await answer(desk, "Rename", "Rude.")
    await expect(player.page.locator("#me")).to_contain_text("Player ")
    await answer(desk, "Ban", "Cool off.")
    await desk.see("Lift the ban")
    await shows(desk, "Latest runs")
    await world.wait(2)
    await player.go("")
    await shows(player, "You are banned")
    await player.page.reload()
    await player.see("The reason given is 'Cool off'")
    assert [it["kind"] for it in await told(world, bob)] == ["duel_counts", "rating_returned"]


async def test_an_organiser_reviews_a_run_and_a_newcomer_is_invited(world, visit):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="series", rounds=2)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await world.win(ada, after=2)
    await bob.resign()
    desk = await signed_in(visit, world, event.organiser, f"tournament/{event.code}")
    await world.wait(1)
    await shows(desk, "A run in Friday has been held.")
    await follow(desk, "Runs to review")
    await follow(desk, "Review")
    await desk.see("It does not count in your tournament")
    await expect(desk.page.get_by_role("button", name="Release")).to_have_count(0)
    await desk.press("Restore in the tournament")
    await desk.page.locator("dialog input").fill("I watched her.")
    await desk.press("Restore")
    await desk.see("It counts in your tournament")
    assert (await event.ranks())[0] == (1, "ada")

    await operator(world).do(Order("grant", player="olga"))
    await world.restart(invitation_only=True)
    await desk.go("moderation/invitations")
    await answer(desk, "New invitation", "Class 5", "Make it")
    await shows(desk, "Used 0 of 1")
    (invitation,) = await operator(world).invitations()
    desk.forgive_network_errors()

    newcomer = await visit(world, "", PHONE)
    await shows(newcomer, "By invitation only")
    await newcomer.go(f"invitation/{invitation.code}")
    await newcomer.see("You are invited")
    for name, outcome in (("admin", "cannot pose as"), ("cy", "Moves")):
        await newcomer.page.get_by_label("Choose a name").fill(name)
        await newcomer.press("Join")
        await newcomer.see(outcome)
    await expect(newcomer.page.locator("#me")).to_have_text("cy")
    await newcomer.at_move(0)


async def test_a_replay_marks_a_struck_run_and_one_under_review_for_a_stranger(world, visit):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.race(ada, bob, cy)
    runs = [await world.win(it, after=2) for it in (ada, bob)]
    await cy.resign()
    await operator(world).do(Order("strike", "Used a solver.", run=runs[0]["run"]))
    stranger = await visit(world, f"replay/{runs[0]['contest']}", PHONE)
    await shows(stranger, "A run that is struck does not count")
    await expect(stranger.page.locator("figcaption")).to_contain_text(
        ["1. bobunder review", "2. cyResigned", "3. adastruck"]
    )
    await expect(stranger.page.locator("main")).not_to_contain_text("solver")


@pytest.mark.settings(hold_ms_per_decision=0, no_rate_limits=True)
async def test_a_moderator_is_shown_the_live_final_that_a_strike_would_stop(world, visit):
    mia, (event, run) = await moderator(world), await live_final(world)
    desk = await signed_in(visit, world, mia, f"moderation/run/{run}")
    await desk.press("Strike")
    await expect(desk.page.locator("dialog")).to_contain_text("which is being played now")
    await desk.press("Cancel")
    assert (await event.state())["bracket"][2]["live"]
    await answer(desk, "Strike", "Had help.")
    await desk.see("The run is struck. The table of Friday follows this ruling.")
    assert (await operator(world).finish_of(run)).status == "struck"
