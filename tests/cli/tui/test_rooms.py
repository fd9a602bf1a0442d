"""Running a room, and being a guest in one, in the full-screen client."""

import pytest

from kabal_cli.play.intent import JoinRoom
from kabal_cli.tui.app import KabalApp
from tests.support.terminal import YES, choose, see

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def follow(pilot, *steps):
    """Each step is what to wait for, and then the keys to press."""
    for text, *keys in steps:
        await see(pilot.app, text)
        await pilot.press(*keys)


async def test_a_host_sits_out_and_runs_the_room(world):
    bob, cy, di = await world.players("bob", "cy", "di")
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await follow(pilot, ("Not yet rated", "r"), ("Open a room", "o"), ("I play too: yes", "i"), ("too: no", "o"))
        await see(app, "1 of 3 seats. Host: ada")
        code = app.connector.client.room.code
        await follow(pilot, ("Not ready: ada", "h"), ("Change the settings", "s"), ("Game: easthaven", "a"))
        await follow(pilot, ("Game: eight-off", "s"), ("2 to 64", "9", "9", "enter"), ("from 2 to 64", "s"))
        await follow(pilot, ("2 to 64:", "5", "enter"), ("Seats: 5", "o"), ("Eight Off, winnable deal",))
        for player in (bob, cy, di):
            await player.ask("join_room", code=code)
            await player.ask("ready")
        await follow(pilot, ("4 of 5 seats", "h"), ("Remove a player", "r"))
        await choose(pilot, "di")
        await follow(pilot, ("Remove di?", *YES), ("3 of 5 seats", "h"), ("Lock the room", "l"), ("locked", "w"))
        assert await di.refused("join_room", code=code) == "removed"
        await world.deal(bob, cy)
        await see(app, "Racing: bob, cy")
        await bob.play(world.winning_line(bob)[:-1])
        await world.wait(1)
        await see(app, " 51")
        await bob.play(world.winning_line(bob)[-1:])
        await cy.resign()
        await follow(pilot, ("resigned", "h"), ("Hand the room over", "h"))
        await choose(pilot, "cy")
        await follow(pilot, ("Hand over to cy?", *YES), ("Host: cy",))


async def test_a_guest_agrees_to_new_settings_and_is_told_of_a_removal(world):
    bob = await world.player("bob")
    app = KabalApp(world.url, "ada", JoinRoom(await world.room(bob, seats=2)))
    async with app.run_test() as pilot:
        await see(app, "Ready: ada")
        await bob.ask("change_room", undo="off")
        await follow(pilot, ("undo off",), ("The host has changed the settings", "h", "r"), ("Ready: ada",))
        await bob.ask("ready")
        await world.deal(bob)
        await bob.resign()
        await follow(pilot, ("Moves", "x"), ("Resign this game?", *YES))
        await choose(pilot, "Back to the room")
        await see(app, "Not ready: bob, ada")
        await bob.ask("remove_player", player=app.connector.client.player.id)
        await see(app, "The host has removed you")


async def test_a_challenge_takes_settings_and_is_listed_afterwards(world):
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await follow(pilot, ("Not yet rated", "c"), ("A new challenge", "n"), ("Undo: free", "u"), ("no-peek", "t"))
        await follow(pilot, ("1 to 120", "3", "enter"), ("Minutes: 3", "d"), ("or a number", "7", "enter"))
        await follow(pilot, ("Deal: 7", "o"), ("/ 3:00", "x"), ("Resign this game?", *YES))
        run = app.connector.client.run
        assert (run.deal, run.position.undo) == (7, "no-peek")
        await choose(pilot, "Home")
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await follow(pilot, ("Not yet rated", "c"), (f"Your open challenge {run.code}", "1"))
        await see(app, f"kabal challenge --join {run.code}")
