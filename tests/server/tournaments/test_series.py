import pytest

from tests.support.events import Event


async def test_a_series_from_its_making_to_its_final_table(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    event = await Event.create(world, ada, bob, cy, format="series", rounds=2)
    shown = await event.state()
    assert (shown["state"], shown["round"], "join_code" in shown) == ("open", 0, False)
    assert [(it["rank"], it["name"], it["points"]) for it in shown["standings"]] == [
        (None, it, 0) for it in ("ada", "bob", "cy")
    ]

    await event.round(ada, bob, cy, cards=[3, 1, 1])
    assert (ada.run["kind"], ada.run["tournament"], ada.run["commitment"]) == ("race", event.code, cy.run["commitment"])
    assert (await bob.get("result"))["tournament"] == event.code
    assert await event.points() == [("ada", 4), ("bob", 1), ("cy", 1)]
    await world.wait(600)
    assert ((await event.own(ada))["waiting_for"], await ada.all("countdown")) == ("organiser", [])

    await event.round(cy, bob, ada)
    assert await event.points() == [("cy", 5), ("ada", 4), ("bob", 3)]
    pushed = (await bob.all("tournament"))[-1]
    assert (pushed["state"], pushed["you"]["row"]["scores"], pushed["winning_run"]) == (
        "finished",
        [1, 2],
        cy.run["run"],
    )
    assert await event.refused("start_round") == "not_now.finished"


async def test_games_alternate_worst_rounds_are_dropped_and_numbered_deals_stay_secret_until_played(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, games=["eight-off", "Easthaven"], rounds=3, drop=1, deals=[7])
    assert "deals" not in await ada.ask("tournament", code=event.code)
    played = []
    for order in ((ada, bob), (bob, ada), (ada, bob)):
        await event.round(*order)
        played.append((ada.run["game"], ada.run["deal"]))
    assert played == [("eight-off", 7), ("easthaven", None), ("eight-off", None)]
    rows = (await event.state())["standings"]
    assert [(it["points"], it["scores"], it["dropped"]) for it in rows] == [(4, [2, 0, 2], [2]), (2, [0, 2, 0], [3])]


async def test_equal_points_are_split_by_wins_and_then_by_time(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=2)
    for winner, loser, seconds in ((ada, bob, 200), (bob, ada, 100)):
        await event.direct("start_round")
        await world.deal(ada, bob)
        await world.win(winner, after=seconds)
        await loser.resign()
    assert await event.ranks() == [(1, "bob"), (2, "ada")]


async def test_a_scheduled_and_timed_series_goes_on_without_its_organiser_and_through_a_restart(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=2, break_ms=30_000, starts=world.clock.wall + 60_000)
    await world.drop(event.organiser)
    assert (await event.own(ada))["next_at"] == world.clock.wall + 60_000
    await ada.ask("practice", game="easthaven")
    await world.wait(60)
    await event.dealt(ada, bob)
    await event.finish(ada, bob)
    own = await event.own(bob)
    assert (own["waiting_for"], own["next_at"]) == ("break", world.clock.wall + 30_000)

    await world.restart(down_for=3600)
    await world.wait(31)
    assert (await event.state())["round"] == 1, "A round must not be lost while nobody has come back."
    ada = await world.back(ada)
    assert ada.welcome["tournaments"] == [event.code]
    await world.wait(2)
    bob = await world.back(bob)
    await event.dealt(ada, bob)
    await event.finish(ada, bob)
    assert await event.points() == [("ada", 4), ("bob", 0)]


async def test_nobody_waits_for_one_who_is_away_sitting_out_busy_or_late(world):
    ada, bob, away, resting, busy, late = await world.players("ada", "bob", "away", "resting", "busy", "late")
    event = await Event.create(world, ada, bob, away, resting, busy)
    await world.drop(away)
    assert (await resting.ask("sit_out", code=event.code))["you"]["waiting_for"] == "return"
    await busy.ask("daily", game="easthaven")
    await event.direct("start_round")
    await world.deal(ada, bob)
    assert (await event.join(late))["you"]["waiting_for"] == "round"
    await event.finish(ada, bob, cards=[1, 0])
    await world.wait(0.25)
    await ada.get("result")
    assert await event.points() == [("ada", 8), ("bob", 6), ("away", 0), ("resting", 0), ("busy", 0), ("late", 0)]

    await resting.ask("sit_out", code=event.code, out=False)
    await away_leaves(world, event, away)
    await event.round(late, resting, ada, bob)
    assert await event.points() == [("ada", 12), ("bob", 8), ("late", 8), ("resting", 6), ("away", 0), ("busy", 0)]


async def away_leaves(world, event, player):
    assert (await (await world.back(player)).ask("leave_tournament", code=event.code))["you"]["status"] == "withdrawn"


@pytest.mark.settings(hold_ms_per_decision=300)
async def test_a_held_win_scores_nothing_until_it_is_restored(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=1)
    await event.direct("start_round")
    await world.deal(ada, bob)
    assert (await world.win(ada, after=0.01))["status"] == "held"
    await event.finish(bob)
    assert await event.points() == [("bob", 2), ("ada", 0)]
    await event.direct("restore", run=ada.run["run"], reason="I watched her play it.")
    assert await event.points() == [("ada", 2), ("bob", 0)]
    assert await world.names_on("fastest") == []


@pytest.mark.sqlite_only
@pytest.mark.settings(no_rate_limits=True)
async def test_a_large_round_tells_each_player_only_of_themselves_and_the_top(world):
    first, *others, last = players = await world.players(*(f"player {number}" for number in range(66)))
    event = await Event.create(world, *players, rounds=1)
    await event.direct("start_round")
    await world.idle()
    await world.wait(4)
    for player in players:
        assert len((await player.get("run"))["players"]) == 1
    assert first.run["elapsed_ms"] > last.run["elapsed_ms"]
    won = await world.win(first)
    assert (await last.get("limit"))["limit_ms"] == won["ms"] + 60_000
    await event.finish(*others, cards=[1] * 30 + [0] * 34)
    await world.wait(61)
    finishes, result = await last.all("finished"), await last.get("result")
    assert [it["ms"] for it in finishes] == [won["ms"] + 60_000]
    assert [it["rank"] for it in result["standings"]][::20] == [1, 32]
    pushed = (await last.all("tournament"))[-1]
    assert (pushed["state"], len(pushed["standings"]), pushed["you"]["row"]["rank"]) == ("finished", 20, 32)
    assert sum(points for _, points in await event.points()) == 66 * 65
