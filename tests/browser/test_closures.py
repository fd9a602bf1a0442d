"""A moderator closes a tournament and a club on a small phone."""

import pytest
from playwright.async_api import expect

from tests.browser.test_moderation import MARKUP, answer, follow, shows, signed_in
from tests.support.clubs import Club
from tests.support.events import Event
from tests.support.moderation import moderator

pytestmark = pytest.mark.chromium_only("long")
NAME = "<b>Spam</b>" + "m" * 45


async def test_an_unlisted_tournament_is_closed_once_and_a_club_is_opened_again(world, visit):
    mia, ada = await moderator(world), await world.player("ada")
    event = await Event.create(world, ada, name=NAME)
    await Club.found(world, ada, organiser="otto")
    player = await signed_in(visit, world, ada, f"tournament/{event.code}")
    desk = await signed_in(visit, world, mia, "moderation/tournaments?q=spam")
    await shows(desk, f"{NAME} unlisted")
    other_tab = await desk.new_tab()
    await other_tab.page.goto(desk.page.url)

    await other_tab.press("Close")
    await desk.page.bring_to_front()
    await desk.press("Close")
    await desk.page.locator("dialog textarea").fill(MARKUP)
    await desk.lift()
    await desk.page.get_by_role("button", name="Close it").dblclick()
    await shows(desk, "closed by a moderator")
    await other_tab.page.locator("dialog textarea").fill("Again.")
    await other_tab.press("Close it")
    await other_tab.see("That had been done already.")
    await world.wait(1)
    await shows(player, f"A moderator has closed the tournament {NAME}. The reason given: {MARKUP}")

    await follow(desk, "Clubs")
    await desk.see("Kabalen")
    await answer(desk, "Close", "A mistake.", "Close it")
    await desk.see("closed by a moderator")
    await desk.page.reload()
    await answer(desk, "Reopen", "Sorry.", "Reopen it")
    await expect(desk.page.get_by_role("button", name="Close", exact=True)).to_be_visible()
    await desk.page.go_back()
    await shows(desk, f"{NAME} closed by a moderator")
    logged = await world.query("SELECT action FROM moderation_log WHERE by_id IS NOT NULL ORDER BY number")
    assert [it["action"] for it in logged] == ["close", "close", "reopen"]
