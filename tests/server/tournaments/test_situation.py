"""What players and the audience are told is true, and comes next."""

import pytest

from tests.support.events import Event

HOLDS = pytest.mark.settings(hold_ms_per_decision=250)


def lines(situation):
    """From the top of the screen down."""
    race = situation["race"] or {}
    phrases = [race.get("verdict"), *situation["news"], situation["score"], situation["headline"], situation["detail"]]
    return [it["message"] for it in phrases if it]


async def told(event, player):
    await event.world.idle()
    return lines((await event.own(player))["situation"])


async def audience(event):
    return lines((await event.state())["situation"])


async def pushed(world, player):
    """The last that they were sent unasked."""
    await world.wait(1)
    return lines((await player.all("tournament"))[-1]["you"]["situation"])


async def duel(event, *players, cards=(9, 6)):
    await event.world.wait(5)
    await event.dealt(*players)
    await event.finish(*players, cards=cards)


async def knockout(world, *names, **choices):
    players = await world.players(*names)
    event = await Event.create(world, *players, format="knockout", **choices)
    await event.direct("start_round")
    return event, *players


async def test_a_beaten_semi_finalist_is_out_and_has_no_place_until_the_round_is_over(world):
    event, ada, bob, cy, di = await knockout(world, "ada", "bob", "cy", "di", best_of=1)
    await event.dealt(ada, bob, cy, di)
    await event.finish(ada, di, cards=(9, 6))
    watch = "You have no more to play. Stay and see who wins."
    assert await told(event, di) == ["You are out", "ada won your match, and went through.", "You are out", watch]
    assert await told(event, ada) == [
        "You are through",
        "Waiting for your next rival",
        "You meet the winner of bob and cy.",
    ]
    assert (await event.own(di))["situation"]["place"] is None
    await event.finish(bob, cy, cards=(9, 6))
    await world.wait(5)
    await event.dealt(ada, bob)
    own = (await event.own(di))["situation"]
    assert (own["race"]["occasion"]["message"], own["place"]["rank"]) == ("Semi-finals", 3)
    assert await audience(event) == ["Now playing: the final"]
    await event.finish(bob, ada, cards=(9, 6))
    assert await told(event, ada) == ["You lost the final", "Won by bob"]
    assert await told(event, bob) == ["You won the tournament", "Won by bob"]


async def test_a_match_gives_its_own_score_from_each_side(world):
    event, ada, bob = await knockout(world, "ada", "bob", best_of=3)
    await event.dealt(ada, bob)
    await event.finish(bob, ada, cards=(9, 6))
    assert await told(event, ada) == ["You lost the duel", "You trail 0–1 in this match", "Your duel with bob starts"]
    await world.wait(5)
    await event.dealt(ada, bob)
    assert await told(event, bob) == ["You lead 1–0 in this match", "Your duel with ada is under way"]


async def test_ties_are_explained_up_to_the_third(world):
    event, ada, bob = await knockout(world, "ada", "bob")
    await event.dealt(ada, bob)
    await event.finish(ada, bob, cards=(0, 0))
    again = "Your last duel was an exact tie, so it is played again on a new deal."
    assert await told(event, bob) == ["The duel was a tie", again, "Your duel with ada starts"]
    assert "The duel of ada and bob was an exact tie, and is played again." in await audience(event)
    await duel(event, ada, bob, cards=(0, 0))
    assert "One more tie gives it to ada, the better seed." in await told(event, bob)
    await duel(event, ada, bob, cards=(0, 0))
    third = "A third tie in a row gave the duel to ada, the better seed."
    assert await told(event, bob) == ["You lost the final", third, "Won by ada"]
    assert await audience(event) == [third, "Won by ada"]


async def test_a_walkover_is_announced_as_time_passes_and_explained_to_both(world):
    event, ada, bob = await knockout(world, "ada", "bob", best_of=3)
    await event.dealt(ada, bob)
    await event.finish(bob, ada, cards=(9, 6))
    assert (await pushed(world, ada))[-1] == "Your duel with bob starts"
    await world.drop(bob)
    await world.wait(7)
    assert (await pushed(world, ada))[-1] == "Waiting for bob. A walkover follows"
    await world.wait(60)
    assert "You took the match by a walkover, since bob was not there to play." in await told(event, ada)
    assert "You were not there for your duel, so ada took the match by a walkover." in await told(
        event, await world.back(bob)
    )
    assert await audience(event) == ["ada took the match by a walkover, since bob was not there to play.", "Won by ada"]


async def test_a_bye_and_the_price_of_sitting_out_are_told(world):
    event, ada, bob, cy = await knockout(world, "ada", "bob", "cy")
    await event.dealt(bob, cy)
    assert (await told(event, ada))[:2] == ["You had a bye in the first round.", "Waiting for your next rival"]
    await event.finish(bob, cy)
    own = (await ada.ask("sit_out", code=event.code))["you"]["situation"]
    assert own["headline"]["message"] == "You are sitting out, and lose by a walkover"
    await world.wait((own["at"] - world.clock.wall) / 1000 - 1)
    assert (await event.state())["state"] == "running"
    await world.wait(1)
    assert (await audience(event))[-1] == "Won by bob"


async def test_a_final_that_a_ruling_has_undone_is_nobodys_win(world):
    event, ada, bob, cy = await knockout(world, "ada", "bob", "cy")
    await duel(event, bob, cy)
    semi_final = bob.run["run"]
    await duel(event, ada, bob)
    await event.direct("strike", run=semi_final, reason="Help", confirm=True)
    aside = "A ruling set your last duel aside. It scores nothing."
    assert await told(event, ada) == ["This race does not count", aside, "Your duel with cy starts"]
    assert {"cy won your match, and went through.", "You are out"} < set(await told(event, bob))
    assert await told(event, cy) == [
        "You are through",
        "A run by bob was struck. It scores nothing.",
        "Your duel with ada starts",
    ]


async def test_one_who_is_made_to_sit_out_is_told_why(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, limit_ms=60_000)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await event.finish(bob)
    await world.wait(60)
    why = "Your time ran out before your first move, so you were taken to have left."
    assert (await told(event, ada))[:2] == [why, "You are sitting out"]


async def test_a_stopped_round_blames_nobody_and_a_void_one_is_explained(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await event.direct("abort_round")
    stopped = "An organiser stopped round 1. It scores nothing, and is played again on a new deal."
    waiting = "Waiting for the organiser to start round 1 again"
    assert (await told(event, ada))[:3] == ["Play was stopped", stopped, waiting]
    assert await audience(event) == [stopped, waiting]
    assert await told(event, event.organiser) == [stopped, "Waiting for you to start round 1 again"]
    await event.round(ada, bob, cards=(9, 6))
    assert stopped not in await told(event, ada)
    await event.direct("void_round", round=1)
    void = "An organiser made round 1 void. It scores nothing for anyone."
    assert (await told(event, ada))[:2] == ["This race does not count", void]
    await event.round(ada, bob, cards=(9, 6))
    assert void not in await told(event, ada) + await audience(event)


async def test_only_its_player_reads_why_a_run_was_struck(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob)
    await event.round(ada, bob, cards=(9, 6))
    await event.direct("strike", run=ada.run["run"], reason="Had {help}")
    assert (await told(event, ada))[:3] == [
        "Your run was struck",
        "A run of yours was struck. It scores nothing, and ranks below all who played.",
        "The reason given: Had {help}",
    ]
    assert (await event.own(bob))["situation"]["race"]["struck"] == [ada.run["run"]]
    assert (await audience(event))[0] == "A run by ada was struck. It scores nothing."
    assert "help" not in str([await audience(event), await told(event, bob)])


async def test_the_late_and_the_absent_are_told_what_they_missed(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    event = await Event.create(world, ada, bob, cy, rounds=1)
    await event.direct("start_round")
    await world.deal(ada, bob, cy)
    await event.join(di)
    assert (await told(event, di))[-1] == "This round was dealt without you, and it is the last."
    await world.drop(cy)
    await world.wait(61)
    await event.finish(ada, bob, cards=(9, 6))
    no_place = "You played in no race that counts, so you have no place."
    assert await told(event, di) == [no_place, "Won by ada"]
    assert "You were away for too long, so the race went on without you." in await told(event, await world.back(cy))


async def test_a_series_with_one_entrant_left_says_so_and_when_it_ends(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, break_ms=10_000)
    await event.round(ada, bob, cards=(9, 6))
    await bob.ask("leave_tournament", code=event.code)
    assert await told(event, ada) == [
        "Waiting for players. Without them it ends",
        "A round needs two entrants, and only one is left. It goes on if another joins.",
    ]
    await world.wait(((await event.state())["situation"]["at"] - world.clock.wall) / 1000)
    await world.wait(2)
    assert await audience(event) == ["Won by ada", "It ended early, because too few players were left for round 2."]


async def test_one_that_nobody_played_names_no_winner(world):
    ada, bob = await world.players("ada", "bob")
    lonely = await Event.create(world, ada, starts=world.clock.wall + 60_000, organiser="otto")
    await world.wait(3700)
    assert await audience(lonely) == ["It was called off", "Too few players came."]
    event = await Event.create(world, ada, bob, rounds=1)
    await event.direct("start_round")
    await event.direct("abort_round")
    await event.direct("finish")
    assert (await audience(event))[-2:] == ["It ended with no winner", "Nobody played in a race that counts."]


async def test_a_cut_by_lot_is_explained_on_both_sides_of_it(world):
    players = await world.players("ada", "bob", "cy")
    event = await Event.create(world, *players, format="cup", rounds=1, qualifiers=2)
    await event.round(*players, cards=(9, 6, 6))
    await event.direct("start_round")
    lot = "You were level with others at the cut, also on cards home, so a lot decided."
    assert sorted([(await told(event, it))[:3] for it in players[1:]]) == [
        ["You are out", "Only the best 2 go on to the knockout.", lot],
        ["You are through", "You are among the best 2, who go on to the knockout.", lot],
    ]
    assert (await audience(event))[0] == "Those who were level at the cut, also on cards home, were split by lot."


@HOLDS
async def test_a_held_win_leaves_both_waiting_and_then_playing_again(world):
    event, ada, bob = await knockout(world, "ada", "bob")
    await event.dealt(ada, bob)
    assert (await world.win(ada, after=2))["status"] == "held"
    await bob.resign()
    waiting = [
        "Waiting for a ruling. The wait ends",
        "If no ruling has come by then, the duel is played again on a new deal.",
    ]
    held = "A run by ada is under review. It scores nothing unless it is released."
    assert await told(event, bob) == ["The duel waits for a ruling", held, *waiting]
    assert await audience(event) == [held, *waiting]
    own = await event.own(ada)
    assert (own["waiting_for"], own["next_at"]) == ("ruling", world.clock.wall + 300_000)
    assert lines(own["situation"])[0] == "Your run is under review"
    await world.wait(300)
    again = "Your last duel hung on a run that is under review, so it is played again on a new deal."
    assert await told(event, ada) == ["The duel is played again", again, "Your duel with bob starts"]


@HOLDS
async def test_a_series_says_that_its_finish_waits_for_a_ruling(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=1)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await world.win(ada, after=2)
    await event.finish(bob, cards=[6])
    shown = await event.state()
    assert shown["held_until"] == shown["situation"]["at"] == world.clock.wall + 300_000
    assert (await event.own(bob))["waiting_for"] == "ruling"
    assert "Waiting for a ruling. The wait ends" in await told(event, bob)


async def test_an_arena_counts_down_its_pause_and_says_when_time_is_up(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena", duration_ms=60_000)
    await event.direct("start_round")
    await event.dealt(ada, bob)
    await bob.ask("sit_out", code=event.code)
    await event.finish(ada, bob, cards=(9, 6))
    assert await pushed(world, ada) == [
        "You won the duel",
        "Points from your last duel: 2.",
        "Your next duel can start",
    ]
    await world.wait(4)
    assert (await pushed(world, ada))[-2:] == ["The arena ends", "You are paired as soon as a rival is free."]
    await bob.ask("sit_out", code=event.code, out=False)
    await event.dealt(ada, bob)
    await world.wait(60)
    assert await pushed(world, ada) == ["Time is up", "The last duels are played out."]
