"""Checks that every page must pass."""

import os
from pathlib import Path

from .optional import require

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


async def audit(visitor, name):
    """No serious finding by axe-core, and no overflow. KABAL_SCREENSHOTS names a folder for pictures."""
    require(AXE.exists(), "axe-core (npm ci)")
    page = visitor.page
    if folder := os.environ.get("KABAL_SCREENSHOTS"):
        await page.screenshot(path=f"{folder}/{page.viewport_size['width']}-{name}.png", caret="initial")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    found = (await page.evaluate("axe.run({preload: false, resultTypes: ['violations']})"))["violations"]
    serious = [(it["id"], it["nodes"][0]["html"]) for it in found if it["impact"] in ("serious", "critical")]
    assert serious == [], name
    assert await page.evaluate(
        "[...document.querySelectorAll('html, main')].every((it) => it.scrollWidth <= innerWidth)"
    ), name
    assert await page.locator("main script, bdi b").count() == 0
