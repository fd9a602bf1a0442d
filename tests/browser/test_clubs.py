import io

import pytest
from openpyxl import load_workbook
from playwright.async_api import expect

from tests.support.browser import PHONE, downloaded
from tests.support.events import Event


async def follow(visitor, label):
    await visitor.lift()
    await visitor.page.get_by_role("link", name=label, exact=True).last.click()


@pytest.mark.chromium_only("It is long, and uses nothing that the other pages do not.")
async def test_a_club_from_its_founding_to_its_seasons_table_on_two_phones(world, visit):
    olga = await visit(world, "tournaments", PHONE, timezone_id="Europe/Oslo")
    await follow(olga, "Clubs")
    await olga.press("Found a club")
    await olga.page.get_by_role("textbox", name="Name").fill("<b>Åse</b> & co")
    zone = olga.page.get_by_label("Time zone")
    await expect(zone).to_have_value("Europe/Oslo")
    await zone.fill("San Juan")
    await olga.press("Create")
    await olga.see("America/Puerto_Rico, America/Argentina/San_Juan")
    await zone.fill("Zürich")
    await olga.press("Create")
    await expect(olga.page.locator("h1")).to_have_text("<b>Åse</b> & co")
    invitation = await olga.page.get_by_label("The invitation").input_value()
    code = olga.page.url.rpartition("/")[2]

    await olga.press("Add a weekly")
    await olga.page.get_by_label("At", exact=True).fill("")
    await olga.press("Add it")
    await expect(olga.page.locator("dialog .message")).to_contain_text("At: ")
    await olga.page.get_by_label("At", exact=True).fill("19:30")
    await olga.press("Add it")
    await olga.see("Fridays at 19:30 (Europe/Zurich)")
    await follow(olga, "Season")
    await olga.press("New season")
    await olga.page.get_by_label("First day").fill("2030-03-01")
    await olga.page.get_by_label("Last day").fill("2030-02-01")
    await olga.press("Save")
    await olga.see("must not end before it begins")
    await olga.page.get_by_label("Last day").fill("2030-05-31")
    await olga.press("Save")
    await olga.see("No tournament of this season has finished.")

    ada = await visit(world, f"club/{code}/members", PHONE)
    await ada.see("ask one of its organisers for an invitation")
    await ada.page.goto(invitation)
    await ada.press("Join the club")
    await ada.page.get_by_role("dialog").get_by_role("textbox").fill("ada")
    await ada.press("Join")
    await ada.see("2 members")
    assert ada.page.url.endswith(f"#/club/{code}")
    await follow(ada, "Dailies")
    await ada.see("No member has played yet.")

    bob, cy = await world.players("bob", "cy")
    for player in (bob, cy):
        await player.ask("join_club", code=invitation)
    await follow(olga, "Members")
    await olga.press("Manage bob")
    await olga.press("Make organiser")
    await olga.press("Manage ada")
    await olga.press("Remove")
    await olga.see("Readmit")
    await ada.page.reload()
    await ada.see("An organiser has removed you")

    created = await bob.ask("create_tournament", club=code, name="Extra", game="eight-off", rounds=1)
    event = Event(world, bob, created)
    await event.join(bob, cy)
    await event.round(cy, bob)
    await follow(olga, "Season")
    await expect(olga.page.locator("tbody tr")).to_have_text(["1cy33", "2bob11"])
    async with olga.page.expect_download() as download:
        await follow(olga, "Spreadsheet (Excel)")
    workbook = load_workbook(io.BytesIO(await downloaded(await download.value)))
    assert [it.value for it in workbook.active["B"]] == ["name", "cy", "bob"]
    await cy.ask("leave_club", code=code)
    await olga.page.reload()
    await expect(olga.page.locator("tbody tr")).to_have_text(["1bob11", "2cyhas left33"])
    await follow(olga, "Events")
    await olga.see("won by cy")
    assert await olga.page.evaluate("document.querySelector('main').scrollWidth") <= 360
