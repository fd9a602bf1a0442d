"""Records what release 1.0's browser client stores, by running it: python -m tests.released.freeze_browser

It writes the browser's storage and the database of the server that it played on. Neither is ever recorded again.
"""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.bench.release import unpack_release
from tests.support.browser import FLAGS
from tests.support.optional import program
from tests.support.processes import Shell

FOLDER = Path(__file__).with_name("1.0")


def use(page, url):
    """Changes every setting, and leaves a practice game of Eight Off with one move made."""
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


def freeze(scratch):
    with closing(Shell(scratch)) as shell, sync_playwright() as playwright:
        shell.env["PYTHONPATH"] = unpack_release(scratch / "release")
        server = shell.serve()
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)
        expect.set_options(timeout=30_000)
        page = browser.new_page()
        released = scratch / "release/clients/kabal_web/static/js/main.js"
        assert page.request.get(f"{server.url}/js/main.js").body() == released.read_bytes()
        stored = {"storage": use(page, server.url), "at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S")}
    with closing(sqlite3.connect(scratch / "data/kabal.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(scratch / "whole")])
    with (FOLDER / "browser.json").open("x", encoding="utf-8") as file:
        file.write(json.dumps(stored, ensure_ascii=False, indent=1, sort_keys=True) + "\n")
    (FOLDER / "browser.sqlite3.gz").write_bytes(gzip.compress((scratch / "whole").read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        freeze(Path(temporary))
