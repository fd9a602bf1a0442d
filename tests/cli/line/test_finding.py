"""Finding a game, grades and statistics in line mode. The command runs in a process of its own."""

import asyncio
import json

import pytest

from tests.support.pseudo_terminal import terminal

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def kabal(shell, world, *arguments, **options):
    return await asyncio.to_thread(shell.run, *arguments, "--server", world.url, **options)


async def test_a_challenge_is_answered_from_graded_practice(world, shell):
    bob = await world.client("bob")
    with terminal(shell, world.url, "practice", "--grade", "hard", "--plain") as ada:
        await ada.see("This deal is graded hard")
        offer = await bob.lobby.challenge("ada", "eight-off")
        await ada.see("bob challenges you at Eight Off. Type accept or decline", "decline")
        assert (await bob.lobby.answer(offer)).state == "declined"
        await bob.lobby.challenge("ada", "eight-off")
        await ada.see("bob challenges you", "accept")
        await ada.see("bob is not yet rated. You have not met")
        await world.wait(3)
        await ada.see("Cells:")


async def test_challenges_by_name_as_commands(world, shell):
    bob = await world.client("bob")
    with terminal(shell, world.url, "challenge", "--player", "bob", "--plain") as ada:
        await ada.see("You have challenged bob at Easthaven")
        await bob.lobby.decline((await bob.until(lambda: bob.state.lobby.received))[0].offer)
        await ada.see(r"bob has declined your challenge. \[no_rival\]")

    offer = await bob.lobby.challenge("ada", "easthaven")
    assert "--accept bob" in (await kabal(shell, world, "challenge", "--received")).stdout
    assert "No challenge from 'cy'" in (await kabal(shell, world, "challenge", "--decline", "cy")).stderr
    with terminal(shell, world.url, "challenge", "--accept", "Bob", "--plain") as ada:
        await ada.see("The race starts in")
        assert (await bob.lobby.answer(offer)).state == "accepted"


async def test_a_ghost_instead_of_the_queue_and_the_winners_statistics(world, shell):
    bob, cy = await world.players("bob", "cy")
    await world.duel(bob, cy)
    await world.win(bob)
    await cy.resign()
    with terminal(shell, world.url, "race", "eight-off", "--plain") as ada:
        await ada.see("Waiting for a rival", "help")
        await ada.see("ghost  race the ghost of bob's win in 1:40", "bot")
        await ada.see("This server has no bots", "ghost")
        await ada.see("You race the ghost of bob")

    profile = (await kabal(shell, world, "profile", "bob")).stdout
    assert "Contests  1       1    100%      1:40.000" in profile
    assert "Dailies in March 2030" in profile
    stats, calendar = map(json.loads, (await kabal(shell, world, "stats", "bob", "--json")).stdout.splitlines())
    assert (stats["type"], calendar["game"]) == ("stats", "eight-off")


async def test_the_lobby_says_how_to_join_what_it_lists(world, shell):
    bob = await world.player("bob")
    code = (await bob.ask("create_room", game="eight-off", public=True))["code"]
    shown = (await kabal(shell, world, "lobby")).stdout
    assert shown.startswith("1 online, 0 playing, 0 waiting\n")
    assert f"bob's room for Eight Off, 1 of 2 seats\n  kabal race --join {code}" in shown
    assert json.loads((await kabal(shell, world, "lobby", "--json")).stdout)["rooms"][0]["code"] == code


async def test_a_tournament_asks_for_a_grade(world, shell):
    made = await kabal(shell, world, "tournament", "create", "Cup", "--grade", "easy", "--name", "olga")
    assert "The deals are graded easy." in made.stdout


@pytest.mark.parametrize(
    "arguments",
    ["practice --grade easy --deal 7", "race --grade easy", "challenge --player bob --list", "stats --month 2030-13"],
)
def test_flags_that_do_not_fit_are_a_usage_error(shell, arguments):
    assert shell.run(*arguments.split()).returncode == 2
