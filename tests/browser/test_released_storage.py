"""What each release's browser client stored still loads. The scripts in tests/released recorded it."""

import gzip
import json

import pytest
from playwright.async_api import expect

from tests.support.clock import FakeClock
from tests.support.wire import RELEASES


async def come_back(release, world, visit, tmp_path, *, tampered=False):
    frozen = json.loads((release / "browser.json").read_text(encoding="utf-8"))
    storage = frozen["storage"]
    (tmp_path / "old").mkdir()
    (tmp_path / "old/kabal.sqlite3").write_bytes(gzip.decompress((release / "browser.sqlite3.gz").read_bytes()))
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
    return ada


@pytest.mark.sqlite_only
@pytest.mark.parametrize("release", RELEASES, ids=lambda it: it.name)
@pytest.mark.parametrize("tampered", [False, True], ids=["whole", "with-other-evidence"])
async def test_the_player_their_settings_their_game_and_their_evidence(release, world, visit, tmp_path, tampered):
    ada = await come_back(release, world, visit, tmp_path, tampered=tampered)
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


@pytest.mark.sqlite_only
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda it: it.name)  # The first had none of these.
async def test_the_mirrored_table_their_own_key_and_their_offline_game(release, world, visit, tmp_path):
    ada = await come_back(release, world, visit, tmp_path)
    await ada.go("offline")
    await ada.at_move(1)
    await ada.type_keys("q")
    await ada.at_move(2)
    await ada.press("Settings")
    await expect(ada.page.get_by_label("Left-handed layout")).to_be_checked()


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda it: it.name)  # The first had neither.
@pytest.mark.parametrize("tampered", [False, True], ids=["whole", "with-other-cards"])
async def test_an_offline_result_and_the_evidence_of_two_accounts(release, world, visit, tampered):
    frozen = json.loads((release / "shared_computer.json").read_text(encoding="utf-8"))
    name = f"kabal.evidence.{frozen['result']['contest']}"
    evidence = json.loads(frozen["storage"][name])
    if tampered:  # Only a client that reads the second account's moves can notice.
        (moves,) = evidence["otherRuns"].values()
        moves[1]["shown"].reverse()

    ada = await visit(world, "rules")
    await ada.see("How to play")
    stored = {name: json.dumps(evidence), "kabal.offline": frozen["storage"]["kabal.offline"]}
    await ada.page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
    await ada.go("offline")
    await ada.see("Game over")
    await ada.at_move(1)
    check = "(result) => import('/js/net/fairness.js').then(({checkDeals}) => checkDeals(result))"
    fault = await ada.page.evaluate(check, frozen["result"])
    assert fault == ("the revealed deal is not the one that we were shown" if tampered else "")
