import pytest

from tests.support import wins


def places(result):
    return [(it["rank"], it["name"], it["outcome"]) for it in result["standings"]]


async def fastest(world, game="eight-off"):
    return [(it["name"], it["ms"]) for it in (await world.get(f"/api/leaderboard?game={game}"))[1]["entries"]]


async def test_rivals_see_progress_but_never_a_card_or_a_move(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await ada.play(world.winning_line(ada)[:-3])
    await world.wait(0.2)
    assert (await bob.get("progress"))["players"] == [{"id": ada.id, "foundation": 49, "moves": ada.seq}]
    assert await bob.all("moved") == []


async def test_the_others_get_sixty_seconds_after_the_first_win(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.race(ada, bob, cy)
    line = world.winning_line(ada)
    await world.win(ada, after=100)
    assert (await bob.get("limit"))["limit_ms"] == 160_000
    assert (await ada.ask("practice", game="easthaven"))["type"] == "run"

    await world.wait(59.999)
    await bob.play(line)
    await cy.play(line[:-1])
    await world.wait(0.25)
    result = await cy.get("result")
    assert places(result) == [(1, "ada", "won"), (2, "bob", "won"), (3, "cy", "timeout")]
    assert [it["ms"] for it in result["standings"]] == [100_000, 159_999, 160_000]
    assert await ada.get("result") == result


async def test_a_late_move_is_refused_even_before_the_server_has_ended_the_run(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob, deal=1)
    world.clock.monotonic += 900_001
    assert await ada.refused("move", run=ada.run["run"], seq=1, move="TC-c") == "run_over"
    await world.wait(0)
    assert sorted(places(await ada.get("result"))) == [(1, "ada", "timeout"), (1, "bob", "timeout")]


async def test_those_who_do_not_win_rank_by_their_best_however_they_ended(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.race(ada, bob, cy)
    line = world.winning_line(ada)
    await cy.play(line[:-9])
    await world.wait(1)
    await bob.play([*line[:-2], "restart"])
    await bob.resign()
    await world.wait(1)
    await ada.play(line[:-2])
    await world.wait(900)
    assert places(await ada.get("result")) == [(1, "bob", "resigned"), (2, "ada", "timeout"), (3, "cy", "timeout")]


async def test_a_player_has_one_live_run(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await ada.ask("practice", game="easthaven")
    await world.race(ada, bob)
    assert (await ada.get("finished"))["outcome"] == "abandoned"
    assert await ada.refused("join_room", code=await world.room(cy, seats=2)) == "run_in_progress"
    for request in ("practice", "queue", "create_room"):
        assert await ada.refused(request, game="easthaven") == "run_in_progress"
    assert len(await world.query("SELECT * FROM rooms")) == 2


async def test_a_player_who_comes_back_finds_the_run_as_it_stands_and_the_clock_running(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob, game="easthaven")
    (dealt,) = await ada.play(["deal"])
    await bob.play(["deal", "deal"])
    await world.drop(ada)
    await world.wait(59.999)
    back = await world.back(ada)
    state = await back.get("run")
    assert (state["seq"], state["elapsed_ms"], state["table"]["stock"]) == (1, 59_999, 24)
    assert (state["opening"], state["moves"]) == (ada.run["table"], [{"move": "deal", "shown": dealt["shown"]}])
    assert {it["name"]: it["moves"] for it in state["players"]} == {"ada": 1, "bob": 2}
    await world.wait(300)
    await back.play(["deal"])


async def test_sixty_seconds_away_abandons_a_race_and_the_result_waits(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await world.drop(ada)
    await world.wait(70)
    finished = await bob.get("finished")
    assert (finished["name"], finished["outcome"], finished["ms"]) == ("ada", "abandoned", 60_000)
    await bob.resign()
    assert await (await world.back(ada)).get("result") == await bob.get("result")


async def test_practice_waits_for_a_player_who_is_away(world):
    ada = await world.player("ada")
    await ada.ask("practice", game="easthaven")
    await world.drop(ada)
    await world.wait(3000)
    assert (await (await world.back(ada)).get("run"))["outcome"] is None


async def test_the_board_keeps_each_players_fastest_win_through_a_restart(world):
    ada, bob = await world.players("ada", "bob")
    for ada_takes, bob_takes_more in [(200, 10), (150, 50), (300, 1)]:
        await world.race(ada, bob)
        await world.win(ada, after=ada_takes)
        await world.win(bob, after=bob_takes_more)
    await world.restart()
    assert await fastest(world) == [("ada", 150_000), ("bob", 200_000)]
    assert await fastest(world, "easthaven") == []


@pytest.mark.parametrize("changed", [{"undo": "off"}, {"limit_ms": 600_000}, {"grace_ms": 0}])
async def test_other_settings_set_no_record(world, changed):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob, **changed)
    await world.win(ada)
    assert await fastest(world) == []


async def test_practice_numbered_deals_and_bots_set_no_record(world):
    ada, robot = await world.player("ada"), await world.player("robot", bot=True)
    await ada.ask("practice", game="eight-off")
    await world.win(ada)
    await world.race(ada, robot)
    await world.win(robot)
    await ada.resign()
    record = wins.numbered("eight-off")
    await world.race(ada, robot, deal=record.deal)
    await world.wait(100)
    await ada.play(wins.line(record))
    await ada.get("finished", outcome="won", run=ada.run["run"])
    assert await fastest(world) == []
