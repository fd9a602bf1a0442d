"""What release 1.0's browser client stored still loads. tests/released/freeze_browser.py recorded it."""

import gzip
import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.clock import FakeClock

RELEASE = Path(__file__).parents[1] / "released/1.0"


@pytest.mark.sqlite_only
@pytest.mark.parametrize("tampered", [False, True], ids=["whole", "with-other-evidence"])
async def test_the_player_their_settings_their_game_and_their_evidence(world, visit, tmp_path, tampered):
    frozen = json.loads((RELEASE / "browser.json").read_text(encoding="utf-8"))
    storage = frozen["storage"]
    (tmp_path / "old").mkdir()
    (tmp_path / "old/kabal.sqlite3").write_bytes(gzip.decompress((RELEASE / "browser.sqlite3.gz").read_bytes()))
    await world.stop()
    world.clock = FakeClock(frozen["at"])
    await world.start(data=tmp_path / "old")
    if tampered:  # Only a client that reads the old evidence can notice.
        (name,) = (name for name in storage if name.startswith("kabal.evidence."))
        storage[name] = json.dumps(json.loads(storage[name]) | {"commitment": "0" * 64})

    ada = await visit(world, "rules")
    await ada.see("How to play")
    await ada.page.evaluate("(stored) => { localStorage.clear(); Object.assign(localStorage, stored); }", storage)
    await ada.page.reload()
    await ada.see("How to play Eight Off")
    await ada.go()
    await ada.at_move(1)
    await expect(ada.page.locator("#me")).to_have_text("Åse")
    await expect(ada.page.locator("html.four-colour[data-theme=dark]")).to_be_attached()
    await ada.press("Settings")
    await expect(ada.page.get_by_label("Play safe cards")).not_to_be_checked()
    for label in ("Close", "Resign", "Resign"):
        await ada.press(label)
    await ada.see("THE DEAL WAS NOT FAIR" if tampered else "it matches the server's commitment")
    assert len(await world.query("SELECT id FROM players")) == 1
