import pytest
from playwright.async_api import async_playwright

from tests.support.browser import DESKTOP, FLAGS, LAN_HOST, Visitor
from tests.support.optional import program


@pytest.fixture
async def visit():
    """Opens a browser of its own on a server, at a plain-HTTP address. Any console error fails the test."""
    chromium, visitors = program("chromium", "chromium-browser", "google-chrome"), []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)

        async def visit(server, address="", device=DESKTOP, autoplay=False, **options):
            context = await browser.new_context(**{**device, "reduced_motion": "reduce", **options})
            await context.add_init_script(f"localStorage['kabal.autoplay'] ??= {str(autoplay).lower()}")
            visitors.append(Visitor(await context.new_page(), server.url.replace("127.0.0.1", LAN_HOST)))
            await visitors[-1].go(address)
            return visitors[-1]

        yield visit
        errors = [error for visitor in visitors for error in visitor.errors]
        await browser.close()
    assert errors == []
