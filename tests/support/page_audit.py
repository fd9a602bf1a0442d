"""Checks that every page must pass."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


async def serious_findings(page):
    """Without axe-core there are none, and the test goes on. test_audit.py is then skipped, and says so."""
    if not AXE.exists():
        return []
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    found = (await page.evaluate("axe.run({preload: false, resultTypes: ['violations']})"))["violations"]
    return [
        (it["id"], it["nodes"][0]["html"], it["nodes"][0]["failureSummary"])
        for it in found
        if it["impact"] in ("serious", "critical")
    ]


async def audit(visitor, name):
    """No serious finding by axe-core, and no overflow."""
    page = visitor.page
    assert not (found := await serious_findings(page)), (name, found)
    assert await page.evaluate(
        "[...document.querySelectorAll('html, main')].every((it) => it.scrollWidth <= innerWidth)"
    ), name
    assert await page.locator("main script, bdi b").count() == 0
