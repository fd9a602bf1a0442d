import json
import os
import subprocess
from contextlib import contextmanager

import pytest
from playwright._impl._driver import compute_driver_executable
from playwright.async_api import async_playwright

from tests.matrix import IN_FIREFOX, chosen
from tests.support.browser import DESKTOP, FIREFOX_PREFERENCES, FLAGS, LAN_HOST, Visitor
from tests.support.optional import program

BROWSERS = os.environ.get("KABAL_BROWSERS", "chromium,firefox").split(",")


@contextmanager
def launched(name, folder, **options):
    """The address of a browser. The tests share it, and each has contexts of its own, with their own storage."""
    (folder / "options.json").write_text(json.dumps({"host": "127.0.0.1", **options}))
    command = [*compute_driver_executable(), "launch-server", "--browser", name, "--config", folder / "options.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    path = program("chromium", "chromium-browser", "google-chrome")
    with launched("chromium", tmp_path_factory.mktemp("chromium"), executablePath=path, args=FLAGS) as address:
        yield address


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """A stock Firefox, driven by WebDriver BiDi."""
    path = program("firefox-esr", "firefox")
    options = {"channel": "moz-firefox", "executablePath": path, "firefoxUserPrefs": FIREFOX_PREFERENCES}
    with launched("firefox", tmp_path_factory.mktemp("firefox"), **options) as address:
        yield address


def pytest_generate_tests(metafunc):
    if "browser_name" in metafunc.fixturenames:
        both = chosen(metafunc, IN_FIREFOX) and not metafunc.definition.get_closest_marker("chromium_only")
        metafunc.parametrize("browser_name", [name for name in BROWSERS if name == "chromium" or both])


@pytest.fixture
def open_browser(browser_name, request):
    address = request.getfixturevalue(browser_name)
    return lambda playwright: playwright[browser_name].connect(address)


@pytest.fixture
async def visit(open_browser):
    """Opens a new visitor's browser on a server, at a plain-HTTP address. Any console error fails the test."""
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
