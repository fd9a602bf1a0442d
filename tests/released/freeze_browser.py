"""Records what a release's browser client stores, by running it: python -m tests.released.freeze_browser VERSION

It writes the browser's storage and the database of the server that it played on. Neither is ever recorded again.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.browser import FLAGS
from tests.support.optional import program
from tests.support.processes import Shell


def use_later_features(page, url):
    """A mirrored table, a key of one's own, and a game with no server."""
    page.goto(f"{url}/#/offline")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Left-handed layout").check()
    page.get_by_label("Play safe cards").uncheck()
    page.get_by_role("button", name="Change the keys").click()
    page.get_by_role("button", name="Deal: space").click()
    page.keyboard.type("q")
    expect(page.get_by_role("button", name="Deal: q")).to_be_visible()
    # Safe cards may have been played in it already.
    page.evaluate("for (const name in localStorage) if (/^kabal.offline/.test(name)) localStorage.removeItem(name)")
    page.reload()
    expect(page.locator("[data-card]")).to_have_count(7)
    page.keyboard.type("q")
    expect(page.locator("[data-card]")).to_have_count(14)


def use(page, url):
    """Changes the settings, and leaves a practice game of Eight Off with one move made."""
    page.goto(f"{url}/#/account")
    page.get_by_label("Your name").fill("Åse")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#me")).to_have_text("Åse")
    page.get_by_label("Play safe cards").uncheck()
    page.get_by_label("Four-colour pack").check()
    page.get_by_label("Theme").select_option("dark")
    page.goto(f"{url}/#/practice/eight-off")
    expect(page.locator("[data-card]")).to_have_count(52)
    page.keyboard.type("1c")
    expect(page.locator("#spoken")).to_contain_text("moved")
    page.reload()
    expect(page.locator("[data-card]")).to_have_count(52)
    return page.evaluate("({...localStorage})")


def freeze(folder, scratch):
    with closing(Shell(scratch)) as shell, sync_playwright() as playwright:
        server = shell.serve()
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)
        expect.set_options(timeout=30_000)
        page = browser.new_page()
        use_later_features(page, server.url)
        stored = {"storage": use(page, server.url), "at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S")}
    with closing(sqlite3.connect(scratch / "data/kabal.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(scratch / "whole")])
    with (folder / "browser.json").open("x", encoding="utf-8") as file:
        file.write(json.dumps(stored, ensure_ascii=False, indent=1, sort_keys=True) + "\n")
    (folder / "browser.sqlite3.gz").write_bytes(gzip.compress((scratch / "whole").read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        freeze(Path(__file__).with_name(sys.argv[1]), Path(temporary))
