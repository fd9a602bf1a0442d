import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.page_audit import audit

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def win_at_the_table(world, visitor, seconds):
    """Plays the latest deal's known line through the page's own connection."""
    await visitor.at_move(0)
    await world.wait(seconds)
    moves = [str(move) for move in world.dealer.dealt["easthaven"][-1].moves]
    run = await visitor.client("client.state.liveRun.state.run")
    token = await visitor.page.evaluate("JSON.parse(localStorage['kabal.token'])")
    wire = await (await world.wire()).hello(token=token)
    await wire.get("run", run=run)
    await wire.play(moves)
    await wire.get("finished")
    await world.drop(wire)
    await visitor.page.reload()
    await visitor.see("Solved")


async def test_practice_keeps_the_chosen_grade_and_a_result_tells_of_a_personal_best(world, visit):
    ada = await visit(world, device=PHONE)
    await ada.at_move(0)
    await world.wait(1)
    await ada.page.get_by_label("Grade").select_option("hard")
    await expect(ada.page.locator(".score")).to_contain_text("hard")
    await win_at_the_table(world, ada, 200)
    await ada.see("That is your time to beat.")
    await world.wait(1)
    await ada.press("New deal")
    await expect(ada.page.locator(".score")).to_contain_text("hard")
    await win_at_the_table(world, ada, 100)
    await ada.see("Fastest yet (was 3:20.000)")
    await ada.see("1st of 2 Your wins")
    await audit(ada, "personal-best")

    await ada.go(f"player/{await ada.client('client.player.id')}")
    await ada.page.reload()
    practice = ada.page.locator(".panel", has=ada.page.get_by_role("heading", name="Practice"))
    await expect(practice).to_contain_text("100% Win rate")
    await expect(practice.get_by_role("row", name="Hard")).to_contain_text("2/2")
    await practice.get_by_role("link", name="1:40.000").click()
    assert "#/review/" in ada.page.url


async def test_a_profile_shows_a_visitor_the_rating_graph_and_the_calendar_but_no_practice(world, visit):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.win(ada)
    await bob.resign()
    await ada.ask("daily", game="eight-off")
    await world.win(ada)
    rating = (await ada.ask("history"))["runs"][1]["rating"]

    cy = await visit(world, "player/ada", device=PHONE)
    await expect(cy.page.get_by_role("img", name=f"from {rating['before']} to {rating['after']}")).to_be_visible()
    await cy.see("1 of 1 daily won")
    await expect(cy.page.get_by_role("heading", name="Practice")).to_have_count(0)
    await audit(cy, "profile-with-graph")
    await cy.page.locator(".calendar button.won").click()
    await cy.see("rank 1 of 1 player")
    await cy.press("Close")
    await cy.page.get_by_role("link", name="Easthaven Unrated").click()
    await cy.see("The graph begins with the first rated duel.")


async def test_a_daily_of_last_month_is_played_unranked_from_the_calendar(world, visit):
    bob = await world.player("bob")
    await bob.ask("daily", game="easthaven")
    await world.win(bob)
    await world.wait(31 * 86400)
    ada = await visit(world, "daily", device=PHONE)
    await ada.see("No dailies this month")
    await ada.press("The month before")
    await ada.page.locator(".calendar button.day").click()
    await audit(ada, "past-daily")
    await ada.press("Play it, unranked")
    await win_at_the_table(world, ada, 50)
    await ada.see("played unranked.")
    await ada.see("1st of 2 If it had counted")
    await ada.go("daily")
    await ada.press("The month before")
    await expect(ada.page.get_by_role("button", name="Won unranked")).to_be_visible()


async def test_a_host_and_an_organiser_can_ask_for_a_grade(world, visit):
    ada = await visit(world, device=PHONE)
    await ada.at_move(0)
    await ada.press("Play a friend")
    form = ada.page.get_by_role("dialog").last
    await form.get_by_label("Deal number").fill("7")
    await form.get_by_label("Grade").select_option("easy")
    await ada.press("Open a room")
    await ada.see("Easthaven, an easy deal")
    await ada.press("Run the room")
    await ada.press("Settings")
    await form.get_by_label("Grade").select_option("any")
    await ada.press("Save")
    await ada.see("Easthaven, a winnable deal")

    await ada.go("tournaments")
    await ada.press("New tournament")
    await form.get_by_label("Grade").select_option("hard")
    await ada.press("Create")
    await ada.see("hard deals")
