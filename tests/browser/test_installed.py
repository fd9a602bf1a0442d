"""The client as an app: with no network, and across an upgrade of the server."""

import asyncio
import shutil

import pytest
from playwright.async_api import expect

from kabal_engine import GAMES, Position, safe_move
from kabal_server.net.site import Site
from kabal_web import STATIC
from tests.support import wins
from tests.support.keys import keys_for_line
from tests.support.page_audit import audit


@pytest.mark.sqlite_only
@pytest.mark.chromium_only("it asks Chromium's own tools about the manifest")
async def test_it_can_be_installed_and_practice_is_won_with_the_server_gone(world, visit):
    ada = await visit(world, "rules")
    ada.url = world.url  # A worker needs a secure context, which the loopback address is.
    await ada.go()
    await ada.at_move(0)
    devtools = await ada.page.context.new_cdp_session(ada.page)
    assert (await devtools.send("Page.getAppManifest"))["errors"] == []
    faults = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {it["errorId"] for it in faults} <= {"in-incognito"}
    await ada.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    await world.stop()

    record = wins.numbered("easthaven")
    saved = {"game": "easthaven", "deal": record.deal, "moves": wins.line(record)[:-12], "ms": 60_000}
    await ada.page.evaluate("(saved) => localStorage['kabal.offline'] = JSON.stringify(saved)", saved)
    await ada.page.reload()
    await ada.page.get_by_role("link", name="Practise offline").click()
    await ada.at_move(len(record.moves) - 12)
    position = Position.start(record.game, record.deal)
    for move in record.moves[:-12]:
        position = position.after(move)
    await ada.type_keys(keys_for_line(position, record.moves[-12:]))
    await ada.see("Solved")
    await audit(ada, "offline")
    for way in ("Review", "Back to the table"):
        await ada.lift()
        await ada.page.get_by_role("link", name=way).click()
    await ada.see("Solved")
    await ada.page.reload()
    await ada.see("Solved")
    await ada.press("New deal")
    await ada.type_keys(" ")
    await expect(ada.page.locator("[data-card]")).to_have_count(14)
    await ada.page.reload()
    await ada.at_move(1)

    for damaged in ("7", "{", '{"game": "easthaven", "deal": 1, "moves": ["KS-f"]}', '{"game": "easthaven"}'):
        await ada.go("rules")
        await ada.see("How to play")
        await ada.page.evaluate("(text) => localStorage['kabal.offline.easthaven'] = text", damaged)
        await ada.go("offline")
        await ada.at_move(0)
    ada.forgive_network_errors()


@pytest.mark.sqlite_only
@pytest.mark.chromium_only("it needs the service worker")
async def test_the_copy_opens_when_the_network_neither_answers_nor_fails(world, visit):
    ada = await visit(world, "rules")
    ada.url = world.url
    await ada.go()
    await ada.at_move(0)
    await ada.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    await world.stop()
    unanswered = []
    silent = await asyncio.start_server(lambda _, it: unanswered.append(it), "127.0.0.1", world.settings["port"])
    await ada.page.reload()
    await ada.page.get_by_role("link", name="Practise offline").click()
    await ada.see("Offline: nobody has checked")
    await ada.go("rules/easthaven")
    await ada.see("How to play Easthaven")
    assert unanswered
    await ada.page.close()
    for it in (*unanswered, silent):
        it.close()
    ada.forgive_network_errors()


@pytest.fixture
def upgrade_under(world, tmp_path, monkeypatch):
    async def upgrade_under(visitor):
        upgraded = shutil.copytree(STATIC, tmp_path / "static")
        (upgraded / "index.html").write_text((STATIC / "index.html").read_text().replace(">Boards<", ">New boards<"))
        monkeypatch.setattr("kabal_server.app.Site", lambda: Site(upgraded))
        async with visitor.page.expect_response("**/version.json"):
            await world.restart()

    return upgrade_under


@pytest.mark.sqlite_only
@pytest.mark.parametrize("pause", ["a deal that autoplay opens", "a page that was open before"])
async def test_an_upgrade_takes_the_first_pause(world, visit, upgrade_under, pause):
    ada = await visit(world, "daily", autoplay=True)
    await ada.see("Dailies")
    await ada.go("practice/eight-off/1")
    await ada.see("#1")
    await ada.tap("TC")
    await ada.at_move(1)
    await upgrade_under(ada)
    if "autoplay" in pause:
        deal = next(it for it in range(1, 99) if safe_move(Position.start(GAMES["eight-off"], it)))
        await ada.client(f"void client.ask({{type: 'practice', game: 'eight-off', deal: {deal}}})")
    else:
        await ada.go("daily")
    await ada.see("New boards")
    ada.forgive_network_errors()


@pytest.mark.sqlite_only
async def test_an_upgrade_waits_for_the_game_to_end(world, visit, upgrade_under):
    ada = await visit(world, "practice/easthaven/5")
    await ada.see("#5")
    await ada.type_keys(" ")
    await ada.at_move(1)
    await ada.page.evaluate("window.sameVisit = true")
    await upgrade_under(ada)
    await ada.type_keys(" ")
    await ada.at_move(2)
    for label in ("Resign", "Resign"):
        await ada.press(label)
    await ada.see("Game over")
    assert await ada.page.evaluate("window.sameVisit")
    await ada.press("New deal")
    await ada.see("New boards")
    await ada.at_move(0)
    ada.forgive_network_errors()
