"""Makes the README's pictures on a throwaway server: a real race against a bot, and a review on a phone."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from kabal_cli.host.server import serving
from kabal_engine import GAMES
from kabal_engine.solver import Budget, solve
from kabal_protocol.parts import TableView
from kabal_server.core.settings import ServerSettings

DOCS = Path(__file__).parent.parent / "docs"
GAME, MOVES = "eight-off", 36
RUN = "import('/js/net/client.js').then(({client: {state: {run}}}) => %s)"
LOST_GAME = "5D-c 6H-c6 6S-c8 KH-c 6S-4 6D-c AS-f 2S-f 5S-4 6D-3 6D-c8 6D-3 TC-c 5D-3 QS-c5 TC-c JH-c8 6H-6 QS-c KD-c"


async def race(browser: Browser, url: str) -> None:
    page = await browser.new_page(viewport={"width": 1200, "height": 740}, color_scheme="dark", locale="en")
    await page.add_init_script("localStorage['kabal.autoplay'] = false")
    await page.goto(f"{url}/#/practice/{GAME}")
    await page.locator(".card").first.wait_for()
    for label in ("Race a bot", "Hard"):
        await page.get_by_role("button", name=label).click(delay=600)
    await page.locator(".lanes").wait_for()
    table = TableView(**await page.evaluate(RUN % "run.position.table")).table()
    for move in solve(GAMES[GAME], table, Budget()).moves[:MOVES]:
        await page.evaluate(RUN % f"run.play('{move}')")
        await page.wait_for_timeout(1200)
    await page.screenshot(path=DOCS / "browser.png")


async def review(browser: Browser, url: str) -> None:
    page = await browser.new_page(
        viewport={"width": 360, "height": 740}, device_scale_factor=2, reduced_motion="reduce", locale="en"
    )
    await page.goto(f"{url}/#/review/{GAME}/5004?moves={LOST_GAME.replace(' ', '+')}")
    await page.locator(".arrows .losing").wait_for(state="attached")
    await page.screenshot(path=DOCS / "phone.png")


async def main(folder: Path) -> None:
    settings = ServerSettings.model_construct(port=0, data=folder, countdown=0, pool_size=8)
    async with serving(settings) as server, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        await race(browser, server.url)
        await review(browser, server.url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
