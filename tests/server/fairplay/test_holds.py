"""Which runs are held, and that no way of ending a run gets round the judge."""

import asyncio
import multiprocessing

import pytest

from kabal_server.fairplay.backlog import stored_case
from kabal_server.fairplay.cases import signs_of
from kabal_server.fairplay.detector.examination import examine
from kabal_server.fairplay.examiners import PATIENCE_MS
from kabal_server.fairplay.repo import evidence_of
from kabal_server.moderation.actions import Order
from tests.support.moderation import operator, told
from tests.support.wins import line, numbered, own_line
from tests.support.wire import PATIENCE
from tests.support.world import eventually

pytestmark = pytest.mark.settings(hold_ms_per_decision=300)


def dealt(world):
    return world.dealer.dealt["eight-off"][-1]


async def signs(world, player):
    run = player.run["run"]
    return {sign.key: sign for sign in (await world.node.store.read(lambda db: evidence_of(db, [run])))[run].signs}


async def stored(world, player):
    (run,) = await world.query("SELECT outcome, status, ms, interrupted FROM runs WHERE id = :id", id=player.run["run"])
    return run


async def examined(world):
    """Until the backlog is empty."""
    async with asyncio.timeout(6 * PATIENCE):
        while await world.query("SELECT 1 FROM unexamined"):  # noqa: ASYNC110 - there is no event to wait on
            await asyncio.sleep(0.01)


async def stay_connected(world, player, seconds):
    """Let time pass with the player's socket answering the server's pings."""
    link = world.node.sessions[player.id].runs.link
    for _ in range(seconds):
        await world.wait(1)
        await eventually(lambda: not link.is_quiet(world.node.play_clock.now()))


@pytest.fixture
def slow_judge(world, monkeypatch):
    """Examinations wait until `go` is set."""
    asked, go, examine = asyncio.Event(), asyncio.Event(), world.node.judge.examiners.examine

    async def held_up(case):
        asked.set()
        await go.wait()
        return await examine(case)

    monkeypatch.setattr(world.node.judge.examiners, "examine", held_up)
    return asked, go


async def test_the_solvers_line_at_a_persons_pace_is_held_and_takes_nothing_from_the_rival(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.play_slowly(ada, line(dealt(world)), pause=2)
    finished = await ada.get("finished")
    assert (finished["outcome"], finished["status"]) == ("won", "held")
    assert finished["reason"] == (
        "The moves in this game were a lot like a computer's. "
        "That can happen by chance, so nobody is in trouble. The result waits to be checked."
    )
    (own,) = (await ada.ask("own_moderation"))["runs"]
    assert [it["kind"] for it in own["signs"]] == ["solver"] and own["signs"][0]["params"]["agreed"] > 10
    await stay_connected(world, bob, 2)
    await world.wait(100)
    assert (await bob.all("limit"), (await stored(world, bob))["outcome"]) == ([], None)

    assert (await world.win_honestly(bob))["status"] == "ok"
    standings = (await bob.get("result"))["standings"]
    assert [(it["name"], it["rank"], it["rating"]) for it in standings] == [("ada", 1, None), ("bob", 2, None)]
    assert (await world.names_on("fastest"), await world.names_on("rating")) == (["bob"], [])


async def test_an_honest_win_counts_and_starts_the_closing_time(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    finished = await world.win_honestly(ada)
    assert (await bob.get("limit"))["limit_ms"] == finished["ms"] + 60_000
    assert (finished["status"], await world.names_on("fastest")) == ("ok", ["ada"])


async def test_a_run_is_compared_with_the_bots_before_its_last_move(world, monkeypatch):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob, game="easthaven")
    judge, run, judged = world.node.judge, ada.run["run"], []
    examine = judge.examiners.examine
    monkeypatch.setattr(judge.examiners, "examine", lambda case: judged.append(case) or examine(case))
    *moves, last = world.winning_line(ada)
    await world.play_slowly(ada, moves)
    await world.wait(2)
    await eventually(lambda: judge.look_ahead.groundwork(run))
    await ada.play([last])
    assert (await ada.get("finished"))["status"] == "held"
    assert judged[0].compared
    await world.wait(2)
    await eventually(lambda: not judge.look_ahead.groundwork(run))


async def test_a_room_with_its_own_settings_is_judged_but_practice_and_declared_bots_are_not(world):
    ada, robot = await world.player("ada"), await world.player("robot", bot=True)
    await world.race(ada, robot, settings={"undo": "off", "limit_ms": 600_000})
    assert [(await world.win(it, after=0))["status"] for it in (ada, robot)] == ["held", "ok"]
    await ada.ask("practice", game="eight-off")
    assert (await world.win(ada, after=0))["status"] == "ok"
    assert [it["player_id"] for it in await world.query("SELECT player_id FROM evidence")] == [ada.id]


async def test_stopping_one_card_short_is_no_way_round(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.wait(100)
    await ada.play(line(dealt(world))[:-1])
    assert (await ada.resign())["status"] == "held"
    await bob.resign()
    assert await world.names_on("rating") == []


async def test_a_burst_is_held_on_a_working_link_and_not_after_a_real_drop(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.race(ada, bob, cy)
    moves = own_line(dealt(world))
    await world.drop(bob)
    cy.socket.transport.pause_reading()
    await stay_connected(world, ada, 30)
    cy.socket.transport.resume_reading()
    bob = await world.back(bob)
    await bob.get("run")
    for player, status, key in (
        (ada, "held", "burst.live_link"),
        (bob, "ok", "burst.after_drop"),
        (cy, "ok", "burst.after_drop"),
    ):
        await player.play(moves)
        assert (await player.get("finished", run=player.run["run"]))["status"] == status
        assert key in await signs(world, player)


async def test_a_burst_is_remembered_across_a_new_connection(world):
    ada = await world.player("ada")
    await ada.ask("daily", game="eight-off")
    *most, last = own_line(dealt(world))
    await stay_connected(world, ada, 30)
    await ada.play(most)
    ada = await world.back(ada)
    await ada.get("run")
    await ada.play([last])
    assert "faster than a hand" in (await ada.get("finished"))["reason"]
    assert (await signs(world, ada))["burst.live_link"].strength == "strong"


@pytest.mark.parametrize("way", ["resign", "leave", "timeout", "takeover"])
async def test_no_way_of_ending_a_won_run_gets_ahead_of_the_judge(world, slow_judge, way):
    (asked, go), (ada, bob) = slow_judge, await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.wait(100)
    for seq, move in enumerate(line(dealt(world)), 1):
        await ada.send("move", run=ada.run["run"], seq=seq, move=move)
    if way in ("resign", "leave"):
        await ada.send(way, **({"run": ada.run["run"]} if way == "resign" else {}))
    await asked.wait()
    if way == "takeover":
        await world.back(ada)
    world.clock.advance(1_000_000 if way == "timeout" else 5000)
    assert ((await stored(world, ada))["outcome"], await world.names_on("fastest")) == (None, [])
    go.set()
    await world.idle()
    assert await stored(world, ada) == {"outcome": "won", "status": "held", "ms": 100_000, "interrupted": False}
    assert await world.names_on("fastest") == []


async def test_judging_time_is_not_added_to_a_resigned_run(world, slow_judge):
    (asked, go), ada = slow_judge, await world.player("ada")
    await ada.ask("daily", game="eight-off")
    await world.wait(100)
    await ada.play(own_line(dealt(world))[:-1])
    await ada.send("resign", run=ada.run["run"])
    await asked.wait()
    world.clock.advance(5000)
    go.set()
    finished = await ada.get("finished")
    assert (finished["outcome"], finished["ms"], finished["status"]) == ("resigned", 100_000, "ok")


async def test_a_win_that_was_being_judged_when_the_server_stopped_is_judged_afterwards(world, slow_judge):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.wait(100)
    await ada.play(line(dealt(world)))
    await slow_judge[0].wait()
    await world.restart(down_for=10)
    for _ in range(6):
        await world.wait(1)
    run = await stored(world, ada)
    assert (run["outcome"], run["status"], run["ms"]) == ("won", "held", 100_000)


async def test_a_dead_worker_is_replaced_and_a_run_that_cannot_be_judged_counts_and_is_examined_later(
    world, monkeypatch
):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.wait(1)
    for worker in (workers := multiprocessing.active_children()):
        worker.kill()
    assert workers
    assert (await world.win_honestly(ada))["status"] == "ok"
    assert "unexamined.failed" not in await signs(world, ada)
    monkeypatch.setattr(world.node.judge.examiners.quick, "_module", "kabal_server.no_such_module")
    finished = await world.win(bob, after=1)
    assert (finished["status"], finished["reason"], await world.names_on("fastest")) == ("ok", None, ["ada", "bob"])
    assert list(await signs(world, bob)) == ["unexamined.failed"]

    await world.wait(3)
    await examined(world)
    assert "unexamined.failed" not in await signs(world, bob)
    first = (await operator(world).queue()).items[0]
    assert (first.run.run, first.run.status, first.suspicion >= 80) == (finished["run"], "held", True)


async def test_starved_judges_delay_one_result_and_a_cheat_is_held_later_unless_ruled_on(world, monkeypatch):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.race(ada, bob, cy)
    asked = []

    async def starved(job):
        if job and job[0] == "quick":
            asked.append(job)
            await asyncio.Event().wait()

    monkeypatch.setattr(world.node.judge.examiners.quick, "ask", starved)
    await world.play_slowly(ada, own_line(dealt(world))[:-1])
    await ada.play(own_line(dealt(world))[-1:])
    await eventually(lambda: asked)
    world.clock.advance(PATIENCE_MS)
    await ada.get("finished", name="ada")
    for cheat in (bob, cy):
        await world.win(cheat, after=0)
    assert ([it["status"] for it in (await ada.get("result"))["standings"]], len(asked)) == (["ok"] * 3, 1)

    await operator(world).do(Order("release", run=cy.run["run"]))
    await world.wait(3)
    await examined(world)
    assert [(await stored(world, it))["status"] for it in (ada, bob, cy)] == ["ok", "held", "ok"]
    assert await world.names_on("fastest") == ["ada", "cy"]
    assert [it["kind"] for it in await told(world, bob)] == ["held"]


@pytest.mark.parametrize(
    ("game", "pause", "status"), [("eight-off", 2, "ok"), ("easthaven", 2, "ok"), ("eight-off", 0.01, "held")]
)
async def test_on_a_numbered_deal_the_solvers_line_is_no_sign_but_its_speed_is(world, game, pause, status):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob, game=game, deal=numbered(game).deal)
    await world.play_slowly(ada, line(numbered(game)), pause)
    assert (await ada.get("finished"))["status"] == status
    _, case = await world.node.store.read(lambda db: stored_case(db, ada.run["run"], 300))
    assert not {it.kind for it in signs_of(examine(case, thorough=True))} & {"solver", "bot", "hidden_cards"}
