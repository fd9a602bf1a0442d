"""Only a player who was dealt cards in a race that counts has a place, and nobody wins against nobody."""

import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from tests.support.events import Event

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def winners(event):
    """Of a finished tournament, whose table must also pass its audit."""
    shown = await event.state()
    (brief,) = (await event.organiser.ask("tournaments", player=event.organiser.id))["tournaments"]
    assert (shown["state"], bool(shown["winning_run"])) == ("finished", bool(brief["winners"]))
    assert (await audit_tournament(Api(event.world.url), event.code)).faults == []
    return [it["name"] for it in brief["winners"]]


@pytest.mark.parametrize("limit_ms", [20_000, 900_000], ids=["time-runs-out", "others-finish"])
async def test_one_who_never_came_has_no_place(world, limit_ms):
    absent, resting, ada, bob = await world.players("absent", "resting", "ada", "bob")
    event = await Event.create(world, absent, resting, ada, bob, rounds=1, limit_ms=limit_ms)
    await resting.ask("sit_out", code=event.code)
    await world.drop(absent)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await event.finish(*[ada] if limit_ms == 20_000 else [ada, bob])
    await world.wait(20)
    assert await event.ranks() == [(1, "ada"), (2, "bob"), (None, "absent"), (None, "resting")]
    assert await winners(event) == ["ada"]
    stored = await world.query("SELECT player_id FROM tournament_members WHERE rank IS NOT NULL ORDER BY rank")
    assert [it["player_id"] for it in stored] == [ada.id, bob.id]


async def test_a_stopped_round_is_nobodys_fault_and_nobodys_win(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=1, listed=True)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await ada.play(world.winning_line(ada)[:20])
    await event.direct("abort_round")
    assert (await ada.get("finished", player=ada.id))["outcome"] == "stopped"
    await event.direct("finish")
    assert (await event.ranks(), await winners(event)) == ([(None, "ada"), (None, "bob")], [])
    assert (await world.get("/api/results"))[1]["results"] == []
    assert (await world.get("/api/tournaments?finished=true"))[1]["tournaments"] == []
    assert sum(it["played"] for it in (await bob.ask("profile"))["games"]) == 0


async def test_making_the_only_round_void_takes_the_title_back_in_the_feed(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=1, listed=True)
    await event.round(ada, bob)
    await event.direct("void_round")
    assert await winners(event) == []
    assert [it["winners"] for it in (await world.get("/api/results?after=1"))[1]["results"]] == [[]]


async def test_a_knockout_ended_after_one_semi_final_has_no_winner(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    event = await Event.create(world, ada, bob, cy, di, format="knockout")
    await bob.ask("sit_out", code=event.code)
    await event.direct("start_round")
    await event.dealt(ada, di)
    await event.finish(ada, di)
    await event.direct("finish")
    assert (await event.ranks(), await winners(event)) == ([(2, "ada"), (3, "di"), (None, "bob"), (None, "cy")], [])
    await event.direct("strike", run=ada.run["run"], reason="Help.", confirm=True)
    assert ((await event.ranks())[:2], await winners(event)) == ([(2, "di"), (3, "ada")], [])


@pytest.mark.parametrize("winner_stays", [True, False])
async def test_walkovers_put_nobody_ahead_of_one_who_played(world, winner_stays):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    event = await Event.create(world, ada, bob, cy, di, format="knockout")
    await world.drop(ada)
    await world.drop(di)
    await event.direct("start_round")
    await event.dealt(bob, cy)
    await event.finish(cy, bob)
    if not winner_stays:
        await world.drop(cy)
    for _ in range(2):
        await world.wait(66)
    assert await event.ranks() == [(1, "cy"), (2, "bob"), (None, "ada"), (None, "di")]
    assert await winners(event) == ["cy"]


async def test_one_who_never_came_does_not_qualify_in_a_cup(world):
    absent, ada, bob = await world.players("absent", "ada", "bob")
    event = await Event.create(world, absent, ada, bob, format="cup", rounds=1, qualifiers=4)
    await absent.ask("sit_out", code=event.code)
    await event.round(bob, ada)
    (final,) = (await event.direct("start_round"))["bracket"]
    assert [it["name"] for it in final["players"]] == ["bob", "ada"]


async def test_a_scheduled_series_to_which_only_one_comes_is_called_off(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, starts=world.clock.wall + 60_000, break_ms=1000)
    await world.drop(bob)
    await world.wait(3659)
    assert ((await event.state())["state"], await ada.all("countdown")) == ("open", [])
    await world.wait(3)
    event.organiser = await world.back(event.organiser)
    assert await winners(event) == []


async def test_a_timed_round_that_nobody_comes_to_is_not_kept_for_a_latecomer(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=3, break_ms=30_000)
    await event.round(ada, bob)
    await world.drop(ada)
    await world.drop(bob)
    await world.wait(3629)
    assert (await event.state())["state"] == "running"
    await world.wait(3)
    event.organiser = await world.back(event.organiser)
    assert await winners(event) == ["ada"]


async def test_one_who_withdraws_during_the_countdown_has_not_played(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=1)
    await event.direct("start_round")
    await bob.ask("leave_tournament", code=event.code)
    await world.deal(ada)
    await event.finish(ada, cards=[9])
    assert (await event.ranks(), await winners(event)) == ([(1, "ada"), (None, "bob")], ["ada"])


@pytest.mark.parametrize("format", ["series", "arena"])
async def test_runs_that_are_all_struck_win_no_title(world, format):
    pair = await world.players("ada", "bob")
    terms = {"rounds": 1} if format == "series" else {"duration_ms": 600_000}
    event = await Event.create(world, *pair, format=format, **terms)
    await event.direct("start_round")
    await event.dealt(*pair)
    for player in pair:
        await player.ask("sit_out", code=event.code)
    await event.finish(*pair, cards=(9, 6))
    await world.wait(600)
    for player in pair:
        await event.direct("strike", run=player.run["run"], reason="Peeked", confirm=True)
    assert await winners(event) == []
    await event.direct("restore", run=pair[1].run["run"], reason="Did not", confirm=True)
    assert await winners(event) == ["bob"]
