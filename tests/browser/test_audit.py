import pytest

from tests.support.optional import require
from tests.support.page_audit import AXE, serious_findings


@pytest.mark.chromium_only("it tests the tests")
async def test_the_pages_are_checked_for_accessibility(world, visit):
    require(AXE.exists(), "axe-core (npm ci), which checks each page's accessibility,")
    visitor = await visit(world, "#/rules")
    await visitor.page.locator("main h1").wait_for()
    await visitor.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [name for name, *_ in await serious_findings(visitor.page)] == ["button-name"]
