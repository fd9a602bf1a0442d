"""Makes docs/browser.png: a real race against a bot on a throwaway server, caught part-way."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from kabal_cli.host.server import serving
from kabal_engine import GAMES
from kabal_engine.solver import Budget, solve
from kabal_protocol.parts import TableView
from kabal_server.core.settings import ServerSettings

PICTURE = Path(__file__).parent.parent / "docs" / "browser.png"
GAME, MOVES = "eight-off", 36
RUN = "import('/js/net/client.js').then(({client: {state: {run}}}) => %s)"


async def main(folder: Path) -> None:
    settings = ServerSettings.model_construct(port=0, data=folder, countdown=0, pool_size=8)
    async with serving(settings) as server, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = await browser.new_page(viewport={"width": 1200, "height": 720}, color_scheme="dark")
        await page.add_init_script("localStorage['kabal.autoplay'] = false")
        await page.goto(f"{server.url}/#/practice/{GAME}")
        await page.locator(".card").first.wait_for()
        for label in ("Race a bot", "Hard"):
            await page.get_by_role("button", name=label).click()
        await page.locator(".lanes").wait_for()
        table = TableView(**await page.evaluate(RUN % "run.position.table")).table()
        for move in solve(GAMES[GAME], table, Budget()).moves[:MOVES]:
            await page.evaluate(RUN % f"run.play('{move}')")
            await page.wait_for_timeout(1200)
        await page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
