"""A past daily is known by its date, on its board and at the table."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE


@pytest.mark.parametrize("width", [320, 360])
async def test_its_date_can_be_read_on_a_phone(world, visit, width):
    bob = await world.player("bob")
    day = (await bob.ask("daily", game="easthaven"))["date"]
    await world.win(bob)
    await world.wait(2 * 86_400)
    await world.wait(60)
    ada = await visit(world, "rules", PHONE, viewport={"width": width, "height": 740})
    await ada.page.clock.set_system_time(world.clock.wall / 1000)
    await ada.go(f"boards/easthaven/daily?date={day}")
    await ada.see("Play it, unranked")
    lacking = """(field) => {
      const has = field.offsetWidth;
      field.style.minWidth = "max-content";
      return field.offsetWidth - has;
    }"""
    assert await ada.page.get_by_label("Date").evaluate(lacking) == 0
    await ada.press("Play it, unranked")
    await expect(ada.page.locator(".score h1 small")).to_contain_text("Mar 14")
    await ada.page.reload()
    await expect(ada.page.locator(".score h1 small")).to_contain_text("Mar 14")
