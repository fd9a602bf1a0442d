"""The clock starts at noon UTC on 2030-03-14."""

import asyncio
import json
import time

import pytest

from tests.support.wire import Wire


async def play(world, player, seconds):
    await player.ask("daily", game="eight-off")
    return await world.win(player, after=seconds)


async def status(player):
    return next(it for it in (await player.ask("dailies"))["games"] if it["game"] == "eight-off")


async def test_everyone_gets_the_same_deal_across_restarts_and_one_attempt(world):
    ada = await world.player("ada")
    first = await ada.ask("daily", game="eight-off")
    assert (first["kind"], first["date"], first["limit_ms"], first["elapsed_ms"]) == (
        "daily",
        "2030-03-14",
        3_600_000,
        0,
    )
    await ada.play(world.winning_line(ada)[:3])
    await world.wait(600)
    await world.restart()

    ada, bob = await world.back(ada), await world.player("bob")
    again, theirs = await ada.ask("daily", game="eight-off"), await bob.ask("daily", game="eight-off")
    assert (again["run"], again["seq"], again["elapsed_ms"]) == (first["run"], 3, 600_000)
    assert (theirs["opening"], theirs["elapsed_ms"], len(theirs["players"])) == (first["opening"], 0, 1)
    assert await ada.refused("daily", game="easthaven") == "run_in_progress"
    await ada.resign()
    assert await ada.refused("daily", game="eight-off") == "already_played"


async def test_two_devices_starting_at_once_get_one_run(world):
    ada = await world.player("ada")
    devices = [await world.wire(), await world.wire()]
    for device in devices:
        await device.send("hello", protocol=1, token=ada.token)
        await device.send("daily", game="eight-off")
    shown = await asyncio.gather(*(Wire.get(device, "run") for device in devices), return_exceptions=True)
    (run,) = await world.query("SELECT id FROM runs")
    assert {it["run"] for it in shown if isinstance(it, dict)} == {run["id"]}


async def test_a_run_belongs_to_the_day_on_which_it_began_and_keeps_the_seed_secret(world):
    ada, bob = await world.players("ada", "bob")
    await play(world, bob, 300)
    line, seed = world.winning_line(bob), world.dealer.dealt["eight-off"][0].deal
    await world.wait_until("2030-03-14T23:59:59.999")
    late = await ada.ask("daily", game="eight-off")
    await world.wait_until("2030-03-15T00:00")
    tomorrow = await bob.ask("daily", game="eight-off")
    assert (tomorrow["date"], tomorrow["commitment"] != late["commitment"]) == ("2030-03-15", True)
    assert (await ada.ask("daily", game="eight-off"))["run"] == late["run"]

    await world.wait_until("2030-03-15T00:59:59")
    await ada.play(line)
    await ada.get("finished")
    await world.wait(0.999)
    assert await ada.refused("daily", game="eight-off", date="2030-03-14") == "still_open"
    assert await ada.refused("daily_runs", game="eight-off", date="2030-03-14") == "still_open"
    assert (await world.get(f"/api/replays/{late['run']}"))[0] == 403
    await ada.ask("contest", contest=late["contest"])
    await ada.ask("export")
    await ada.ask("sync", run=late["run"])
    await ada.ask("ping")
    assert seed not in json.dumps(ada.heard + bob.heard)

    await world.wait(1)
    result = await ada.get("result")
    assert (result["seed"], [it["name"] for it in result["standings"]]) == (seed, ["bob", "ada"])
    assert await world.names_on("daily", date="2030-03-14") == ["bob", "ada"]


async def test_a_day_closes_once_even_if_the_server_was_down(world):
    ada, bob = await world.players("ada", "bob")
    await play(world, ada, 100)
    await world.wait_until("2030-03-14T23:50")
    await bob.ask("daily", game="eight-off")
    await world.restart(down_for=2 * 86400)
    await world.wait(1)
    assert await world.query("SELECT id FROM contests WHERE closed_wall IS NOT NULL") == [], "bob still has his hour"

    await world.wait(3600)
    await world.wait(1)
    closed = await world.query("SELECT closed_wall FROM contests")
    assert len((await (await world.back(ada)).get("result"))["standings"]) == 2
    await world.restart(down_for=100)
    await world.wait(1)
    assert await world.query("SELECT closed_wall FROM contests") == closed


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="cannot change the time zone")
async def test_the_machines_time_zone_and_clock_changes_move_no_day_and_no_time(world, monkeypatch):
    ada, bob = await world.players("ada", "bob")
    try:
        monkeypatch.setenv("TZ", "LINT-14")
        time.tzset()
        await ada.ask("daily", game="eight-off")
        monkeypatch.setenv("TZ", "HST+10")
        time.tzset()
        world.clock.wall -= 3_600_000
        assert (await world.win(ada, after=100))["ms"] == 100_000
        assert (await bob.ask("daily", game="eight-off"))["contest"] == ada.run["contest"]
        assert (await ada.ask("dailies"))["date"] == "2030-03-14"
    finally:
        monkeypatch.undo()
        time.tzset()


async def test_a_closed_day_does_not_reopen_when_the_clock_goes_back(world):
    ada, bob = await world.players("ada", "bob")
    await play(world, ada, 100)
    await world.wait(86400)
    world.clock.wall -= 86_400_000
    for _ in range(2):  # Until the server believes it.
        await world.wait(30)
    assert (await bob.ask("dailies"))["date"] == "2030-03-14"
    assert await bob.refused("daily", game="eight-off") == "entry_closed"


async def test_a_past_daily_is_practice(world):
    ada, bob = await world.players("ada", "bob")
    await play(world, ada, 100)
    await world.wait(86400)
    past = await bob.ask("daily", game="eight-off", date="2030-03-14")
    assert (past["kind"], past["opening"]) == ("practice", ada.run["opening"])
    await world.win(bob, after=50)
    assert (await world.names_on("daily", date="2030-03-14"), await world.names_on("fastest")) == (["ada"], [])
    assert await bob.refused("daily", game="eight-off", date="2031-01-01") == "unknown_contest"
    assert await bob.refused("daily", game="eight-off", date="2030-02-30") == "malformed_message"


async def test_streaks_and_the_line_to_share(world):
    ada = await world.player("ada")
    for _ in range(2):
        await world.wait(86400)
        await play(world, ada, 192)
    today = await status(ada)
    assert (today["streak"], today["rank"], today["players"]) == (2, 1, 1)
    assert today["share"] == f"kabal Eight Off 2030-03-16 🟩🟩🟩🟩🟩 3:12, {ada.seq} moves, 2-day streak"
    assert (await ada.ask("dailies"))["next_in_ms"] == (12 * 3600 - 2 * 192) * 1000

    await world.wait(86400)
    assert (await status(ada))["streak"] == 2
    await world.wait(86400)
    assert (await status(ada))["streak"] == 0
    await play(world, ada, 100)
    assert [(await status(ada))[it] for it in ("streak", "best_streak")] == [1, 2]
    assert [it["streak"] for it in (await world.board("streak"))["entries"]] == [2]


async def lose(player, world, moves=3):
    await player.ask("daily", game="eight-off")
    await player.play(world.winning_line(player)[:moves])
    await player.resign()


async def test_a_daily_won_across_midnight_has_its_result_and_rank(world):
    ada, bob = await world.players("ada", "bob")
    await play(world, bob, 100)
    await world.wait_until("2030-03-14T23:58")
    await play(world, ada, 300)
    today = await status(ada)
    assert (today["finish"], today["streak"]) == (None, 1)
    assert (today["yesterday"]["date"], today["yesterday"]["rank"], today["yesterday"]["players"]) == (
        "2030-03-14",
        2,
        2,
    )
    assert today["yesterday"]["share"].startswith("kabal Eight Off 2030-03-14 🟩🟩🟩🟩🟩 5:00")


async def test_losing_todays_daily_ends_the_streak_at_once(world):
    ada = await world.player("ada")
    await play(world, ada, 100)
    await world.wait(86400)
    await ada.ask("daily", game="eight-off")
    assert (await status(ada))["streak"] == 1
    await ada.resign()
    (record,) = [it for it in (await ada.ask("profile"))["games"] if it["game"] == "eight-off"]
    assert [(it["streak"], it["best_streak"]) for it in (await status(ada), record)] == [(0, 1), (0, 1)]


async def test_dailies_have_a_place_in_the_history_and_count_head_to_head(world):
    ada, bob = await world.players("ada", "bob")
    await play(world, ada, 100)
    await bob.ask("daily", game="eight-off")
    assert (await ada.ask("versus", rival="bob"))["games"] == []
    await lose(bob, world)
    for _ in ("open", "closed"):
        assert [(await it.ask("history"))["runs"][0]["board_rank"] for it in (ada, bob)] == [1, 2]
        assert (await bob.ask("versus", rival="ada"))["games"] == [
            {"game": "eight-off", "wins": 0, "draws": 0, "losses": 1}
        ]
        await world.wait(86400)


async def test_a_player_below_the_top_keeps_their_own_row(world, monkeypatch):
    monkeypatch.setattr("kabal_server.modes.dailies.daily.TOP_SHOWN", 1)
    ada, bob, cy = await world.players("ada", "bob", "cy")
    for player, seconds in ((ada, 100), (bob, 200), (cy, 300)):
        await play(world, player, seconds)
    _, state = await world.get(f"/api/contest?contest={cy.run['contest']}&player={cy.id}")
    assert [(it["rank"], it["name"]) for it in state["standings"]] == [(1, "ada"), (3, "cy")]
