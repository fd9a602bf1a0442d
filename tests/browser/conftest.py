import json
import os
import subprocess

import pytest
from playwright._impl._driver import compute_driver_executable
from playwright.async_api import async_playwright

from tests.support.browser import DESKTOP, FIREFOX_PREFERENCES, FLAGS, LAN_HOST, Visitor
from tests.support.optional import program

BROWSERS = os.environ.get("KABAL_BROWSERS", "chromium,firefox").split(",")


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """The address of one stock Firefox, driven by WebDriver BiDi. The tests share it, because it is slow to start."""
    options = {
        "channel": "moz-firefox",
        "executablePath": program("firefox-esr", "firefox"),
        "firefoxUserPrefs": FIREFOX_PREFERENCES,
        "host": "127.0.0.1",
    }
    config = tmp_path_factory.mktemp("firefox") / "options.json"
    config.write_text(json.dumps(options))
    command = [*compute_driver_executable(), "launch-server", "--browser", "firefox", "--config", config]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


def pytest_generate_tests(metafunc):
    if "browser_name" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("chromium_only")
        metafunc.parametrize("browser_name", [name for name in BROWSERS if name == "chromium" or not only])


@pytest.fixture
def open_browser(browser_name, request):
    if browser_name == "firefox":
        address = request.getfixturevalue("firefox")
        return lambda playwright: playwright.firefox.connect(address)
    chromium = program("chromium", "chromium-browser", "google-chrome")
    return lambda playwright: playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
async def visit(open_browser):
    """Opens a browser of its own on a server, at a plain-HTTP address. Any console error fails the test."""
    visitors = []
    async with async_playwright() as playwright:
        browser = await open_browser(playwright)

        async def visit(server, address="", device=DESKTOP, autoplay=False, **options):
            context = await browser.new_context(**{**device, "reduced_motion": "reduce", **options})
            # Firefox runs it on the blank first page too, which has no storage.
            await context.add_init_script(
                f"if (location.host) localStorage['kabal.autoplay'] ??= {str(autoplay).lower()}"
            )
            visitors.append(Visitor(await context.new_page(), server.url.replace("127.0.0.1", LAN_HOST)))
            await visitors[-1].go(address)
            return visitors[-1]

        yield visit
        errors = [error for visitor in visitors for error in visitor.errors]
        for context in browser.contexts:
            await context.close()
        await browser.close()
    assert errors == []
