"""A player at a real browser."""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import expect

from kabal_engine.card import NAMES, SUITS, suit_of
from kabal_engine.move import FIRST_FREE

PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# An address that is not a secure context, as on a LAN, and no traffic of the browser's own.
LAN_HOST = "kabal.test"
FLAGS = [f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1", "--no-proxy-server", "--disable-background-networking"]
FLAGS += ["--accept-lang=en-US"]
FIREFOX_PREFERENCES = {
    "intl.accept_languages": "en-US",
    "network.dns.localDomains": LAN_HOST,
    "network.proxy.type": 0,
    "dom.security.https_first": False,
    "ui.prefersReducedMotion": 1,
}
expect.set_options(timeout=15_000)


async def downloaded(download):
    with tempfile.TemporaryDirectory() as folder:
        await download.save_as(file := Path(folder, "download"))
        return await asyncio.to_thread(file.read_bytes)


class Visitor:
    def __init__(self, page, url, errors=None):
        self.page, self.url, self.errors = page, url, [] if errors is None else errors
        page.set_default_timeout(15_000)
        page.on("console", lambda message: self.errors.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def forgive_network_errors(self):
        """A browser logs each request that fails or is refused, which some tests mean to happen."""
        logged = ("WebSocket connection", "Failed to load resource", "establish a connection", "was interrupted")
        self.errors[:] = [error for error in self.errors if not any(words in error for words in logged)]

    async def go(self, address=""):
        await self.page.goto(f"{self.url}/#/{address}")

    async def new_tab(self, address=""):
        """Its errors count as this visitor's."""
        tab = Visitor(await self.page.context.new_page(), self.url, self.errors)
        await tab.go(address)
        return tab

    async def see(self, text):
        await expect(self.page.locator("body")).to_contain_text(text)

    async def lift(self):
        """Takes the pointer away, so that the next press is not the second half of a double tap."""
        await self.page.mouse.move(1, 1)

    async def press(self, label):
        await self.lift()
        await self.page.get_by_role("button", name=label, exact=True).last.click()

    async def client(self, expression):
        return await self.page.evaluate(f"import('/js/net/client.js').then(({{client}}) => {expression})")

    async def at_move(self, seq):
        await expect(self.page.locator(".score .figures p").nth(1)).to_have_text(f"{seq} Moves")

    async def corner_of(self, selector):
        box = await self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 5

    async def tap(self, card, touch=False):
        await self.lift()
        point = await self.corner_of('[data-pile="stock"]' if card == "deal" else f'[data-card="{card}"]')
        await (self.page.touchscreen.tap if touch else self.page.mouse.click)(*point)

    async def drag(self, position, move):
        if move.kind == "deal":
            return await self.tap("deal")
        place = position.table.cells.index(255) if move.kind == "cell" and move.place == FIRST_FREE else move.place
        pile = move.kind + (SUITS[suit_of(move.card)] if move.kind == "foundation" else str(place + 1))
        await self.page.mouse.move(*await self.corner_of(f'[data-card="{NAMES[move.card]}"]'))
        await self.page.mouse.down()
        await self.page.mouse.move(*await self.corner_of(f'[data-pile="{pile}"]'))
        return await self.page.mouse.up()

    async def type_keys(self, keys):
        for key in keys:
            await self.page.keyboard.press("Space" if key == "space" else f"Shift+{key}" if key.isupper() else key)
