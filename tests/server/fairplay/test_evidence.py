"""The evidence that is kept of a run, here with holds turned off."""

import asyncio
import json
import re

import pytest

from tests.support.wire import PATIENCE

pytestmark = pytest.mark.settings(hold_ms_per_decision=0)
"""Evidence is gathered even on a server whose holds are off."""


async def examined(world):
    await world.wait(3)
    async with asyncio.timeout(6 * PATIENCE):  # The worker has a low priority.
        while await world.query("SELECT run_id FROM unexamined"):
            await world.wait(1)
            await asyncio.sleep(0.02)


async def exported(player):
    return (await player.ask("export"))["runs"][0]["evidence"]


async def test_it_is_exported_names_no_card_or_address_and_goes_with_the_account(world):
    ada, bob = [await world.player(name, installation="one laptop") for name in ("ada", "bob")]
    await bob.ask("daily", game="easthaven")
    await bob.play(["deal", "undo"])
    await bob.resign()
    await world.wait(60)
    await ada.ask("daily", game="easthaven")
    finished = await world.win(ada)
    await examined(world)

    evidence, scout = await exported(ada), await exported(bob)
    strengths = {sign["kind"]: sign["strength"] for sign in evidence["signs"]}
    assert (finished["status"], evidence["suspicion"] >= 80, scout["suspicion"]) == ("ok", True, 0)
    assert (strengths["solver"], strengths["earlier_attempt"]) == ("strong", "weak")
    assert {"pace", "burst", "bot", "first_move", "undos", "hidden_cards"} < set(strengths)
    assert (evidence["move_ms"], evidence["signs"][0]["kind"]) == ([100_000] * finished["moves"], "solver")
    assert {"earlier_attempt.address", "earlier_attempt.device"} < {sign["key"] for sign in evidence["signs"]}
    assert "earlier_attempt" not in {sign["kind"] for sign in scout["signs"]}
    tables = ("evidence", "bursts", "run_origins")
    kept = [await world.query(f"SELECT * FROM {table}") for table in tables]
    assert all(kept)
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b|127\.0\.0\.1|laptop", json.dumps(kept))

    await ada.ask("delete_account", confirm="ada")
    for table in tables:
        assert finished["run"] not in [row["run_id"] for row in await world.query(f"SELECT run_id FROM {table}")]
    assert await exported(bob) == scout
    await world.wait(2 * 86400)
    await world.wait(7200)
    assert await world.query("SELECT run_id FROM run_origins") == []


async def test_none_is_made_for_an_account_that_was_deleted_first(world):
    ada = await world.player("ada")
    await ada.ask("daily", game="easthaven")
    await ada.play(["deal"])
    await ada.ask("delete_account", confirm="ada")
    await examined(world)
    assert await world.query("SELECT run_id FROM evidence UNION SELECT run_id FROM run_origins") == []


@pytest.mark.sqlite_only
async def test_the_operator_can_try_the_holds_on_stored_runs(world, shell):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.win_honestly(bob, pause=0.5)
    run = (await world.win(ada, after=30))["run"]
    command = ("admin", "evidence", "--data", world.settings["data"])
    (report,) = await asyncio.to_thread(shell.json, *command)
    assert (report["examined"], [(it["run"], "solver" in it["signs"]) for it in report["would_hold"]]) == (
        {"ok": 2},
        [(run, True)],
    )
    stricter = await asyncio.to_thread(shell.run, *command, "--ms-per-decision", 600)
    assert "Of 2 runs now ok, 2 would be held" in stricter.stdout
    assert await world.names_on("fastest") == ["bob", "ada"]
