import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_protocol.tournaments.scoresheet import MOST_SCORES_SHOWN
from tests.support.events import Event


def rival(player):
    return next(it["name"] for it in player.run["players"] if it["id"] != player.id)


async def test_streaks_count_double_and_a_duel_under_way_at_the_end_counts(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena", duration_ms=60_000)
    assert (await event.direct("start_round"))["ends_at"] == world.clock.wall + 60_000
    for cards in ([2, 1], [2, 1], [2, 1], [1, 1], [0, 0]):
        await event.dealt(ada, bob)
        await event.finish(ada, bob, cards=cards)
    await event.dealt(ada, bob)
    await world.wait(60)
    assert (await event.state())["state"] == "running"
    await event.finish(bob, ada)
    shown = await event.state()
    assert [it["scores"] for it in shown["standings"]] == [[2, 2, 4, 2, 0, 0], [0, 0, 0, 1, 0, 2]]
    assert shown["state"] == "finished"


async def test_players_join_at_any_moment_and_are_paired_as_they_finish_but_not_with_their_last_rival(world):
    ada, bob, cy, di, ed = await world.players("ada", "bob", "cy", "di", "ed")
    event = await Event.create(world, ada, bob, cy, di, format="arena")
    await event.direct("start_round")
    await event.dealt(ada, bob, cy, di)
    assert (rival(ada), rival(cy)) == ("bob", "di")
    await event.finish(ada, bob)
    assert (await event.own(ada))["waiting_for"] == "break"
    await world.wait(6)
    assert ((await event.own(ada))["waiting_for"], await ada.all("countdown")) == ("pairing", [])
    await event.finish(cy)
    await event.dealt(ada, cy)
    await event.join(ed)
    await event.dealt(bob, ed)
    assert (rival(ada), rival(bob)) == ("cy", "ed")


async def test_a_pause_gives_the_time_back_and_a_duel_can_be_made_void(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena", duration_ms=60_000)
    ends = (await event.direct("start_round"))["ends_at"]
    await event.dealt(ada, bob)
    await event.direct("pause")
    await event.finish(ada, bob)
    await world.wait(600)
    assert (await event.points(), await ada.all("countdown")) == ([("ada", 2), ("bob", 0)], [])
    await event.direct("void_round", run=bob.run["run"], reason="The lights went out.")
    assert await event.points() == [("ada", 0), ("bob", 0)]
    assert (await event.direct("resume"))["ends_at"] == ends + 600_000
    await event.dealt(ada, bob)
    assert (await event.direct("finish"))["state"] == "running"
    await event.finish(bob, ada)
    assert ((await event.state())["state"], await event.points()) == ("finished", [("bob", 2), ("ada", 0)])


async def test_one_who_walks_away_from_a_connected_screen_is_not_paired_again(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena", limit_ms=60_000)
    await event.direct("start_round")
    await event.dealt(ada, bob)
    await event.finish(ada)
    await world.wait(60)
    await world.wait(20)
    assert ((await event.own(bob))["waiting_for"], await ada.all("countdown")) == ("return", [])
    await bob.ask("sit_out", code=event.code, out=False)
    await event.dealt(ada, bob)


@pytest.mark.settings(no_rate_limits=True)
async def test_a_large_arena_that_is_short_of_deals_shares_one_and_shows_its_seed_to_nobody_early(world):
    players = await world.players(*(f"player {number}" for number in range(66)))
    event = await Event.create(world, *players, format="arena")
    for player in players[4:]:
        await player.ask("sit_out", code=event.code)
    await world.wait(1)
    await event.direct("start_round")
    await event.direct("pause")
    await event.dealt(*players[:4])
    assert (len(world.dealer.dealt["eight-off"]), len({it.run["contest"] for it in players[:4]})) == (1, 2)

    first = [it for it in players[:4] if it.run["contest"] == players[0].run["contest"]]
    await event.finish(*first)
    await world.wait(5)
    assert (await first[0].all("result"), (await world.get(f"/api/replays/{first[0].run['run']}"))[0]) == ([], 403)
    await event.finish(*(it for it in players[:4] if it not in first))
    await world.wait(1)
    await first[0].get("result")
    assert sum(points for _, points in await event.points()) == 4


@pytest.mark.parametrize("format", ["arena", "knockout"])
async def test_a_player_has_time_to_read_a_result(world, format):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format=format, best_of=3)
    await event.direct("start_round")
    await event.dealt(ada, bob)
    await event.finish(ada)
    await world.wait(30)
    await event.finish(bob, cards=[2])
    await world.wait(4.7)
    assert await ada.all("countdown") == []
    await world.wait(0.3)
    await ada.get("countdown")


async def test_a_player_can_ask_to_rest_after_this_duel_which_still_counts(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena")
    await event.direct("start_round")
    await event.dealt(ada, bob)
    assert (await ada.ask("sit_out", code=event.code))["you"]["row"]["sitting_out"]
    await event.finish(ada, bob)
    await world.wait(30)
    assert (await event.points(), await ada.all("countdown")) == ([("ada", 2), ("bob", 0)], [])


@pytest.mark.settings(no_rate_limits=True)
async def test_an_arena_of_more_duels_than_a_line_shows_passes_its_audit(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena")
    await event.direct("start_round")
    for duel in range(MOST_SCORES_SHOWN + 2):
        await event.dealt(ada, bob)
        await event.finish(ada, bob, cards=[duel % 3 == 0, 0])
    await event.direct("finish")
    audit = await audit_tournament(Api(world.url), event.code)
    assert (audit.finished, audit.runs, audit.faults) == (True, 104, [])
