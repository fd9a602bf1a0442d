"""A held run crowns nobody at once, and a ruling on it says truly what it does to the table."""

import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_engine import Refusal
from kabal_server.tournaments.referrals import effect_of
from tests.support.events import Event

pytestmark = pytest.mark.settings(no_rate_limits=True, hold_ms_per_decision=300)


async def held_win(event, winner, *losers):
    finished = await event.world.win(winner, after=1)
    assert finished["status"] == "held"
    await event.finish(*losers)
    return finished["run"]


async def held_final(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="knockout")
    await event.direct("start_round")
    await event.dealt(ada, bob)
    return event, ada, bob, await held_win(event, bob, ada)


async def outcome(event):
    assert (await audit_tournament(Api(event.world.url), event.code)).faults == []
    shown = await event.state()
    return [it["name"] for it in shown["standings"] if it["rank"] == 1] if shown["state"] == "finished" else None


@pytest.mark.parametrize("by", ["organiser", "moderator"])
@pytest.mark.parametrize(("status", "champion"), [("ok", "bob"), ("struck", "ada")])
async def test_a_final_waits_for_the_ruling_and_follows_it(world, by, status, champion):
    event, ada, bob, run = await held_final(world)
    (final,) = (await event.state())["bracket"]
    assert (final["wins"], final["held"], final["held_until"]) == ([0, 0], bob.id, world.clock.wall + 300_000)
    await world.wait(290)
    assert (await outcome(event), await ada.all("countdown")) == (None, [])
    if by == "organiser":
        await event.direct("restore" if status == "ok" else "strike", run=run, reason="I watched.")
    else:
        assert (await event.refer(run, status)).effect == "follows"
    assert await outcome(event) == [champion]


async def test_with_no_ruling_the_duel_is_played_again_and_a_later_release_says_that_it_changes_nothing(world):
    event, ada, bob, run = await held_final(world)
    first = ada.run["commitment"]
    await world.wait(200)
    await world.restart()
    event.organiser, ada, bob = [await world.back(it) for it in (event.organiser, ada, bob)]
    await world.wait(100)
    assert (await event.state())["bracket"][0]["again"] == "held"
    await event.dealt(ada, bob)
    assert ada.run["commitment"] != first
    effect = await event.refer(run, "ok")
    assert (effect.effect, effect.undoes, (await event.state())["racing"]) == ("void", [], True)
    await event.finish(ada, bob)
    said = (await event.direct("strike", run=run, reason="After all."))["rulings"][-1]["text"]
    assert ("the table does not change" in said, await outcome(event)) == (True, ["ada"])


async def test_a_match_waits_for_no_ruling_once_a_player_has_withdrawn(world):
    event, _, bob, _ = await held_final(world)
    await bob.ask("leave_tournament", code=event.code)
    await world.wait(1)
    assert await outcome(event) == ["ada"]


async def test_a_pause_gives_the_organiser_time_to_rule(world):
    event, _, bob, _ = await held_final(world)
    await event.direct("pause")
    await world.wait(400)
    (final,) = (await event.direct("resume"))["bracket"]
    assert (final["held"], final["held_until"]) == (bob.id, world.clock.wall + 300_000)


async def test_a_match_with_no_organiser_replays_at_once_but_not_for_ever(world):
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob)
    offered = await ada.ask("offer_match", best_of=1)
    await bob.ask("join_tournament", code=offered["code"])
    event = Event(world, None, {**offered, "join_code": None})
    for again in ("held", "held", None):
        await event.dealt(ada, bob)
        await held_win(event, bob, ada)
        (match,) = (await event.state())["bracket"]
        assert (match["again"], match["held"]) == (again, None)
    assert await outcome(event) == ["ada"]
    effect = await event.refer(bob.run["run"], "ok", confirm=True)
    assert (effect.effect, effect.dethrones, await outcome(event)) == ("follows", ["ada"], ["bob"])


async def test_a_held_run_that_lost_anyway_holds_nothing_up(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="knockout")
    await event.direct("start_round")
    await event.dealt(ada, bob)
    await bob.play(world.winning_line(bob)[:-1])
    assert (await bob.resign())["status"] == "held"
    await world.win_honestly(ada)
    await world.idle()
    assert await outcome(event) == ["ada"]


async def live_final(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    event = await Event.create(world, ada, bob, cy, format="knockout")
    await event.direct("start_round")
    await event.dealt(bob, cy)
    semi_final = bob.run["run"]
    await event.finish(bob, cy)
    await event.dealt(ada, bob)
    return event, ada, bob, semi_final


async def test_a_moderator_is_shown_the_live_final_that_a_ruling_would_stop(world):
    event, ada, _, run = await live_final(world)
    effect = await world.node.store.read(lambda db: effect_of(db, run, "struck"))
    assert [(it.players, it.live) for it in effect.undoes] == [(["bob", "cy"], False), (["ada", "bob"], True)]
    with pytest.raises(Refusal, match="would undo"):
        await event.refer(run, "struck")
    await world.wait(2)
    assert (await event.state())["racing"]
    await event.refer(run, "struck", confirm=True)
    assert (await ada.get("finished", player=ada.id))["outcome"] == "stopped"
    assert [it["name"] for it in (await event.state())["bracket"][-1]["players"]] == ["ada", "cy"]


async def test_what_nobody_has_confirmed_undoes_no_match_then_or_later(world):
    event, ada, bob, run = await live_final(world)
    assert (await event.refer(run, "held", unattended=True)).effect == "stands"
    await event.finish(bob, ada)
    assert (await event.refer(run, "struck", confirm=True)).effect == "stands"
    assert (await event.refer(ada.run["run"], "struck")).effect == "follows"
    assert await outcome(event) == ["bob"]


@pytest.mark.parametrize("format", ["series", "arena"])
@pytest.mark.parametrize("in_time", [True, False])
async def test_a_table_whose_winner_is_held_waits_and_follows_even_a_late_release(world, format, in_time):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format=format, rounds=1, duration_ms=2000)
    await event.direct("start_round")
    await event.dealt(ada, bob)
    run = await held_win(event, bob, ada)
    await world.wait(295)
    assert await outcome(event) is None
    if not in_time:
        await world.wait(5)
        assert await outcome(event) == ["ada"]
    effect = await event.refer(run, "ok", unattended=True)
    assert (effect.dethrones, await outcome(event)) == ([] if in_time else ["ada"], ["bob"])


async def test_a_cup_is_not_drawn_while_a_held_run_would_change_the_draw(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    event = await Event.create(world, ada, bob, cy, format="cup", rounds=1, qualifiers=2, break_ms=1000)
    await event.direct("start_round")
    await world.deal(ada, bob, cy)
    run = await held_win(event, cy, ada, bob)
    await world.wait(60)
    assert (await event.state())["bracket"] == []
    (final,) = (await event.direct("restore", run=run, reason="She is that fast."))["bracket"]
    assert [it["name"] for it in final["players"]] == ["cy", "ada"]


async def test_a_release_does_not_lift_an_organisers_strike(world):
    event, _, _, run = await held_final(world)
    await event.direct("strike", run=run, reason="A second screen.")
    assert ((await event.refer(run, "ok")).effect, await outcome(event)) == ("organiser", ["ada"])


async def test_a_run_that_is_released_too_late_for_its_cup_is_no_longer_said_to_be_under_review(world):
    ada, bob, cy = players = await world.players("ada", "bob", "cy")
    event = await Event.create(world, *players, format="cup", rounds=1, qualifiers=2, best_of=1)
    await event.direct("start_round")
    await event.dealt(*players)
    run = await held_win(event, ada, bob, cy)
    await event.direct("start_round", confirm=True)
    await world.wait(301)
    await event.dealt(bob, cy)
    await event.finish(bob, cy)
    assert "under review" in str((await event.own(ada))["situation"])
    assert (await event.refer(run, "ok", unattended=True)).effect == "stands"
    told = str((await event.own(ada))["situation"])
    assert ("under review" in told, "came after the matches had been decided" in told) == (False, True)
