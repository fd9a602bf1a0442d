"""Between a run's stop and its verdict: it counts nowhere, takes no move, and no crash loses it."""

import asyncio

import pytest

from kabal_server.contests.lifecycle import VERDICT_SECONDS
from kabal_server.core.database import StoreUnavailable
from kabal_server.fairplay.detector.case import Finding
from tests.support.events import Event
from tests.support.moderation import contents
from tests.support.world import World, eventually

TOO_FAST = Finding("pace.impossible", {"decisions": 40, "seconds": 1}, "strong")


class Gate:
    """A node's examinations wait here until it is opened."""

    def __init__(self, world, findings=()):
        self.reached, self.opened, self._findings = asyncio.Event(), asyncio.Event(), list(findings)
        world.node.judge.examiners.examine = self._examine

    async def _examine(self, case):
        self.reached.set()
        await self.opened.wait()
        return self._findings


async def stored(world, player):
    (run,) = await world.query("SELECT outcome, status, ms, moves FROM runs WHERE id = :id", id=player.run["run"])
    return tuple(run.values())


async def all_but_won(world, player):
    """Returns the last move, unplayed."""
    await world.wait(100)
    *moves, last = world.winning_line(player)
    await player.play(moves)
    return {"run": player.run["run"], "seq": len(moves) + 1, "move": last}


@pytest.mark.parametrize(("findings", "status"), [([], "ok"), ([TOO_FAST], "held")])
async def test_a_resigned_run_outlives_its_server_and_stays_resigned(world, findings, status):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await bob.resign()
    last, gate = await all_but_won(world, ada), Gate(world)
    await ada.send("resign", run=ada.run["run"])
    await gate.reached.wait()
    await world.restart(down_for=10)
    assert ((await stored(world, ada))[0], await world.names_on("rating")) == (None, [])

    Gate(world, findings).opened.set()
    await world.wait(VERDICT_SECONDS)
    assert await stored(world, ada) == ("resigned", status, 100_000, last["seq"] - 1)
    assert await world.names_on("rating") == (["ada", "bob"] if status == "ok" else [])


@pytest.mark.parametrize("first_node", ["dies", "is slow"])
async def test_another_node_applies_the_verdict_and_only_once(world, tmp_path, first_node):
    if not world.settings.get("database"):
        pytest.skip("SQLite has one node")
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await bob.resign()
    last, gate = await all_but_won(world, ada), Gate(world, [TOO_FAST])
    await ada.ask("move", **last)
    await gate.reached.wait()
    other = World(tmp_path / "other", **{**world.settings, "port": 0})
    await other.start()
    try:
        if first_node == "dies":
            await world.stop()
        for _ in range(VERDICT_SECONDS + 3):
            await other.wait(1)
        ended = await contents(other, "runs ratings entries")
        assert (await stored(other, ada))[:3] == ("won", "ok", 100_000)
        gate.opened.set()
        await world.idle()
        assert await contents(other, "runs ratings entries") == ended
        assert await other.query("SELECT suspicion FROM evidence WHERE suspicion > 0") == []
        assert (await other.names_on("fastest"), await other.names_on("rating")) == (["ada"], ["ada", "bob"])
    finally:
        await other.close()


async def test_an_outage_before_the_verdict_loses_nothing_and_refuses_nothing(world, monkeypatch):
    ada = await world.player("ada")
    await ada.ask("daily", game="eight-off")
    await all_but_won(world, ada)

    async def fails_once(case):
        monkeypatch.undo()
        raise StoreUnavailable("the disk is full")

    monkeypatch.setattr(world.node.judge.examiners, "examine", fails_once)
    assert ((await ada.resign())["outcome"], await world.names_on("daily")) == ("resigned", ["ada"])


async def test_a_resignation_is_answered_once_after_the_verdict_and_before_the_result(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await bob.resign()
    await all_but_won(world, ada)
    Gate(world, [TOO_FAST]).opened.set()
    await ada.send("resign", run=ada.run["run"], id="giving up")
    await ada.get("result")
    heard = [it for it in ada.heard if it["type"] == "result" or (it["type"], it.get("name")) == ("finished", "ada")]
    assert [(it["type"], it.get("id"), it.get("status")) for it in heard] == [
        ("finished", "giving up", "held"),
        ("result", None, None),
    ]


async def test_a_new_connection_adds_no_move_to_a_stopped_run_and_hears_how_it_ended(world):
    ada = await world.player("ada")
    await ada.ask("daily", game="eight-off")
    last, gate = await all_but_won(world, ada), Gate(world)
    await ada.send("resign", run=ada.run["run"])
    await gate.reached.wait()
    ada = await world.back(ada)
    await ada.get("run")
    await ada.send("move", **last)
    gate.opened.set()
    assert ((await ada.get("finished"))["outcome"], (await ada.get("error"))["code"]) == ("resigned", "run_over")
    assert await stored(world, ada) == ("resigned", "ok", 100_000, last["seq"] - 1)


async def test_one_who_leaves_is_free_by_the_time_they_are_answered(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await all_but_won(world, ada)
    assert (await ada.ask("leave"))["type"] == "ok"
    assert (await stored(world, ada))[0] == (await bob.get("finished"))["outcome"] == "resigned"
    assert (await ada.ask("daily", game="easthaven"))["type"] == "run"


async def test_a_run_that_ends_with_its_account_is_judged_but_leaves_no_evidence(world):
    ada = await world.player("ada")
    await ada.ask("daily", game="eight-off")
    await all_but_won(world, ada)
    Gate(world, [TOO_FAST]).opened.set()
    await ada.send("delete_account", confirm="ada")
    await eventually(lambda: ada.id not in world.node.sessions)
    await world.idle()
    assert (await stored(world, ada))[:2] == ("abandoned", "held")
    assert await world.query("SELECT run_id FROM evidence UNION SELECT run_id FROM unexamined") == []


async def test_nobody_is_crowned_before_the_verdict(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="knockout")
    await event.direct("start_round")
    await event.dealt(ada, bob)
    await bob.resign()
    last, gate = await all_but_won(world, ada), Gate(world)
    await ada.ask("move", **last)
    await gate.reached.wait()
    assert (await bob.ask("tournament", code=event.code))["state"] == "running"
    gate.opened.set()
    assert ((await event.state())["state"], (await event.ranks())[0]) == ("finished", (1, "ada"))


@pytest.mark.parametrize("timing", [{}, {"timed": True, "break_ms": 600_000}])
async def test_a_round_is_replayed_at_once_although_a_stopped_run_had_to_be_judged(world, timing):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, **timing)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await all_but_won(world, ada)
    await event.direct("replay_round", round=1)
    assert (await stored(world, ada))[0] == "stopped"
    await event.dealt(ada, bob)
    await event.finish(bob, ada)
    assert await event.points() == [("bob", 2), ("ada", 0)]
