"""Tournaments in the full-screen client, at 80 by 24."""

import pytest

from kabal_cli.play.intent import JoinRoom, JoinTournament, WatchTournament
from kabal_cli.tui.app import KabalApp
from kabal_server.tournaments import views
from tests.support.events import Event
from tests.support.terminal import YES, choose, screen_text, see
from tests.support.world import eventually

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def answer(pilot, question, text):
    await see(pilot.app, question)
    await pilot.press(*text, "enter")


async def test_a_player_practises_is_called_twice_and_withdraws(world):
    bob = await world.player("[red]bob")
    event = await Event.create(world, bob, name="[b]Friday")
    app = KabalApp(world.url, "ada", JoinTournament(event.join_code))
    async with app.run_test() as pilot:
        await see(app, "You are in, and will be called to the table.")
        assert "[b]Friday" in screen_text(app)
        await see(app, "[red]bob")
        await pilot.press("p")
        await see(app, "Practice")
        await pilot.press("x")
        await see(app, "Resign this game?")
        await event.direct("start_round")
        await see(app, "esc leave")
        await pilot.press("escape")
        await see(app, "about to start")
        await world.deal(bob)
        await see(app, "/ 15:00")
        await event.direct("notice", text="Pizza at [i]8")
        await see(app, "olga says: Pizza at [i]8")
        await pilot.press("x", *YES)
        await see(app, "Back to the tournament")
        await event.finish(bob)
        await see(app, "The deal was fair")

        await event.direct("start_round")  # Over the standings.
        await see(app, "esc leave")
        await event.direct("abort_round")  # Before the cards.
        await see(app, "You are number 2 of 2, with 0 points.")
        await pilot.press("s")
        await see(app, "You are sitting out")
        await pilot.press("s")
        await see(app, "s sit out")
        await pilot.press("w", "enter")
        await see(app, "w withdraw")
        await pilot.press("w", *YES)
        await see(app, "You have withdrawn.")


async def test_leaving_the_table_in_an_arena_sits_out(world):
    bob = await world.player("bob")
    event = await Event.create(world, bob, format="arena")
    app = KabalApp(world.url, "ada", JoinTournament(event.join_code))
    async with app.run_test() as pilot:
        await see(app, "You are in, and")
        await event.direct("start_round")
        await event.dealt(bob)
        await see(app, "/ 15:00")
        await bob.resign()
        await pilot.press("escape", *YES)
        await see(app, "You are sitting out")
        await world.wait(30)
        assert not (await event.state())["racing"]


async def test_an_arena_player_asks_to_rest_during_a_duel_and_comes_back_from_its_result(world):
    bob = await world.player("bob")
    event = await Event.create(world, bob, format="arena")
    app = KabalApp(world.url, "ada", JoinTournament(event.join_code))
    async with app.run_test() as pilot:
        await see(app, "You are in, and")
        await event.direct("start_round")
        await event.dealt(bob)
        await see(app, "p rest after")
        await pilot.press("p")
        await see(app, "You rest after this duel.")
        await event.finish(bob, cards=[8])
        await pilot.press("x", *YES)
        await see(app, "You lost the duel.")
        await world.wait(30)
        assert not (await event.state())["racing"]
        await choose(pilot, "Come back")
        await see(app, "Sit out")
        await world.wait(6)
        assert (await event.state())["racing"]


async def test_an_organiser_makes_a_knockout_admits_starts_and_strikes_with_a_warning(world):
    ada, bob = await world.players("ada", "bob")
    app = KabalApp(world.url, "olga")
    async with app.run_test() as pilot:
        await see(app, "Dailies of")
        await pilot.press("t")
        await see(app, "You are in none")
        await pilot.press("n")
        await answer(pilot, "Its name:", "Cup")
        for key, shown in ("f", "Format: knockout"), ("g", "Game: Eight Off"), ("d", "Door: approval"), ("t", "1 to"):
            await see(app, "Create it")
            await pilot.press(key)
            await see(app, shown)
        await pilot.press("0", "enter")
        await see(app, "from 1 to 120")
        await pilot.press("o")
        await see(app, "Nobody has entered.")
        made = app.screen.tournament
        await pilot.press("i")
        await see(app, f"/j/{made.join_code}")
        assert "▄▄▄▄▄" in screen_text(app)
        await pilot.press("escape")

        event = Event(world, None, dict(made))
        for player, name in (ada, "ada"), (bob, "bob"):
            await event.join(player)
            await world.wait(1)
            await see(app, f"Waiting to be admitted: {name}")
            await pilot.press("o")
            await see(app, "Admit a player")
            await pilot.press("a")
            await choose(pilot, name)
            await see(app, f"olga admitted {name}.")
        await pilot.press("o")
        await see(app, "Start play")
        await pilot.press("s")
        await see(app, "Now playing: the final.")
        await event.dealt(ada, bob)
        await pilot.press("tab", "tab")
        await world.wait(1)
        await see(app, "Moves")
        await event.finish(ada, bob)
        await see(app, "Won by ada.")

        await pilot.press("o")
        await see(app, "Strike a run")
        await pilot.press("k")
        await choose(pilot, "Round 1: ada resigned with 2 cards home")
        await answer(pilot, "Why?", "Help")
        await see(app, "This would undo these matches: ada 1")
        await pilot.press(*YES)
        await see(app, "Won by bob.")
        await pilot.press("o")
        await see(app, "Make a round")
        await pilot.press("v")
        await choose(pilot, "Round 1, the final")
        await answer(pilot, "A reason", "")
        await see(app, "score nothing")
        await pilot.press("enter")  # No.
        await pilot.press("tab", "tab")
        await see(app, "olga struck a run by ada. Reason: Help")
        assert [it["action"] for it in (await event.state())["rulings"]][-1] == "strike"


async def test_a_spectator_of_a_large_field_sees_the_top_and_cannot_join_without_the_code(world, monkeypatch):
    monkeypatch.setattr(views, "MOST_LISTED", 2)
    monkeypatch.setattr(views, "TOP_SHOWN", 1)
    event = await Event.create(world, *await world.players("ada", "bob", "cy"))
    app = KabalApp(world.url, "fan", WatchTournament(event.code))
    async with app.run_test() as pilot:
        await see(app, "a all")
        assert "organise" not in screen_text(app)
        await pilot.press("a")
        await see(app, "cy")
        await pilot.press("escape", "i")
        await see(app, f"/t/{event.code}")
        assert event.join_code not in screen_text(app)
        await pilot.press("escape", "j")
        await answer(pilot, "The join code", event.join_code)
        await see(app, "You are in, and")
        await pilot.press("escape")
        await see(app, "You are in Friday. Press t.")
        await pilot.press("f")
        await see(app, "t tournaments")
        await pilot.press("t")
        await see(app, event.code)


async def test_a_match_is_declined_and_then_offered_back_after_a_race(world):
    bob = await world.player("bob")
    code = await world.room(bob, seats=2)
    await bob.ask("ready")
    app = KabalApp(world.url, "ada", JoinRoom(code))
    async with app.run_test() as pilot:
        await world.deal(bob)
        await see(app, "/ 15:00")
        await bob.resign()
        await pilot.press("x", *YES)
        await see(app, "The deal was fair")
        await bob.ask("offer_match", best_of=5)
        await see(app, "bob offers a best-of-5 match.")
        await choose(pilot, "Answer the offer")
        await see(app, "Decline")
        await pilot.press("d")
        await see(app, "The match is off.")
        await choose(pilot, "Offer a match")
        await see(app, "Best of 3")
        await pilot.press("3")
        await see(app, "You have offered a best-of-3 match.")
        await bob.ask("join_tournament", code=app.connector.client.state.tournaments.offer.code)
        await world.deal(bob)
        await see(app, "Best of 3")
        await eventually(lambda: app.screen.run)
        await pilot.press("escape", *YES)
        await see(app, "Your duel with bob is under way.")
