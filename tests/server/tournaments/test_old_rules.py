"""What release 1.1 began is scored by its rules to the end, and what it only planned is scored by today's."""

import json

import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_server.moderation.actions import Order
from tests.released.full_site import reopen
from tests.support.busy_site import SETTINGS
from tests.support.events import Event
from tests.support.free_cards import deal_free_cards, resign_untouched
from tests.support.moderation import operator
from tests.support.wire import RELEASES

pytestmark = [pytest.mark.sqlite_only, pytest.mark.settings(**{**SETTINGS, "no_rate_limits": True})]


async def stored(world, tmp_path, state):
    """That tournament of the release's site."""
    site = json.loads((RELEASES[1] / "site.json").read_text(encoding="utf-8"))
    organiser = await reopen(world, RELEASES[1], site, tmp_path / "old")
    (shown,) = (it for _, it in site["answers"] if it["type"] == "tournament" and it["state"] == state)
    (row,) = await world.query("SELECT code, join_code FROM tournaments WHERE code = :code", code=shown["code"])
    return Event(world, organiser, row)


async def test_one_that_had_not_begun_is_played_by_todays_rules(world, tmp_path):
    event, players = await stored(world, tmp_path, "open"), await world.players("new one", "new two")
    await event.join(*players)
    started = "UPDATE tournaments SET state = 'running', next_at = 0, due_at = 0 WHERE code = :code"
    await world.node.store.write(lambda db: db.run(started, code=event.code))
    deal_free_cards(world)
    await world.wait(30)
    await event.dealt(*players)
    await resign_untouched(world, *players)
    await world.wait(61)
    assert await event.ranks() == [(1, "new one"), (1, "new two"), (None, "Åse"), (None, "bob")]
    assert (await audit_tournament(Api(world.url), event.code)).faults == []


async def test_one_that_had_not_begun_is_called_off_with_no_winner(world, tmp_path):
    event = await stored(world, tmp_path, "open")
    await world.node.transactions.write(world.node.tournaments.tournaments.call_off, event.code)
    assert await event.ranks() == [(None, "Åse"), (None, "bob")]
    assert (await audit_tournament(Api(world.url), event.code)).faults == []


async def test_a_knockout_under_way_is_finished_by_its_own_rules(world, tmp_path):
    event = await stored(world, tmp_path, "running")
    for _ in range(8):
        await world.wait(100)
    shown, log = await event.state(), await Api(world.url).tournament_log(event.code)
    assert (shown["state"], [it["rank"] for it in shown["standings"]]) == ("finished", [1, 2, 3, 3])
    assert {it["version"] for it in log.entries} == {1}
    assert (await audit_tournament(Api(world.url), event.code)).faults == []


async def test_a_duel_that_free_cards_decided_keeps_its_result_through_rulings_and_a_rebuild(world):
    ada, bob = await world.players("ada", "bob")
    deal_free_cards(world)
    await world.duel(ada, bob)
    await world.node.store.write(lambda db: db.run("UPDATE contests SET rules = 1"))
    await resign_untouched(world, bob, ada)
    standings = (await ada.get("result"))["standings"]
    assert [(it["rank"], it["name"], bool(it["rating"])) for it in standings] == [(1, "bob", True), (2, "ada", True)]
    await operator(world).do(Order("strike", "Why not.", run=ada.run["run"]), Order("release", run=ada.run["run"]))
    assert await operator(world).rebuild() == {"ratings": 0, "entries": 0}
    assert (await ada.ask("contest", contest=ada.run["contest"]))["standings"] == standings
