"""Rooms in line mode, and what a command keeps when it is stopped. The command runs in a process of its own."""

import asyncio
import signal

import pytest

from tests.support.balancer import Balancer
from tests.support.pseudo_terminal import terminal
from tests.support.wire import PATIENCE

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def test_a_host_sits_out_and_runs_the_room(world, shell):
    bob, cy, di = await world.players("bob", "Cy Young", "Di Young")
    with terminal(shell, world.url, "race", "--create", "--seats", "5", "--sit-out", "--plain") as ada:
        code = (await ada.see(r"--join (\w+) ", "set undo maybe"))[1]
        await ada.see("is not one of these: free, no-peek, off", "set game Eight Off")
        await ada.see("changed the settings. Eight Off")
        for player in (bob, cy, di):
            await player.ask("join_room", code=code)
            await player.ask("ready")
        await ada.see("Ready: bob, Cy Young, Di Young", "remove young")
        await ada.see("could be any of these", "remove di")
        await ada.see(r"Remove Di Young\?", "y")
        await ada.see("Nothing has been changed", "remove Di Young")
        await ada.see(r"Remove Di Young\?", "yes")
        await ada.see("3 of 5 seats", "lock")
        await ada.see("The room is locked", "readmit di")
        await ada.see("Di Young can join again", "start without me")
        await world.deal(bob, cy)
        await ada.see("Playing: ")
        await bob.play(world.winning_line(bob)[:-1])
        await world.wait(1)
        await ada.see("bob has 48 cards home")
        await bob.play(world.winning_line(bob)[-1:])
        await cy.resign()
        await ada.see(r"Standings\s+#.*\s+1 +bob", "host bob")
        await ada.see(r"Hand over to bob\?", "yes")
        await ada.see("bob is the host now", "unlock")
        await ada.see("Only the host, bob")
        await bob.ask("remove_player", player=(await bob.all("room"))[-1]["players"][1]["id"])
        await ada.see("The host has removed you")


async def test_a_script_agrees_to_new_settings(world, shell):
    bob = await world.player("bob")
    code = await world.room(bob, seats=2)
    script = shell.start("race", "--join", code, "--server", world.url, "--name", "ada", input="resign\n")
    for change in ({"undo": "off"}, {"deal": 3}):
        while not (await bob.get("room"))["players"][-1]["ready"]:
            pass
        await bob.ask("change_room", **change)
    await bob.ask("ready")
    await world.deal(bob)
    assert (await bob.get("finished"))["name"] == "ada"
    await bob.resign()
    assert await asyncio.to_thread(script.wait, PATIENCE) == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, None])
async def test_a_command_that_is_stopped_at_once_keeps_its_unanswered_moves(world, shell, stop):
    # The timer never fires, so only the exit itself can save.
    never = "import kabal_client.memory as m, kabal_cli.main as k; m.SAVE_AFTER_SECONDS = 999; k.main()"
    shell.kabal = [shell.kabal[0], "-c", never]
    practice = ["practice", "eight-off", "--deal", "1", "--plain"]
    async with Balancer([world.settings["port"]]) as link:
        with terminal(shell, link.url, *practice) as ada:
            await ada.see("0 moves")
            link.drop_chance = 1
            ada.type("tc c undo tc c\n")
            await ada.see("3 moves")
            ada.process.send_signal(stop or signal.SIGINT)
            if stop is None:  # An impatient second Ctrl+C, while it waits for the answers.
                await asyncio.sleep(0.1)
                ada.process.send_signal(signal.SIGINT)
            await asyncio.to_thread(ada.process.wait, PATIENCE)
        link.drop_chance = 0
        with terminal(shell, link.url, *practice) as ada:
            await ada.see("3 moves")


async def test_one_who_returns_is_told_how_their_run_ended_and_can_list_their_challenges(world, shell):
    with terminal(shell, world.url, "challenge", "--limit", "1", "--plain") as ada:
        code = (await ada.see(r"--join (\w+) "))[1]
    await world.wait(70)
    with terminal(shell, world.url, "challenge", "--list") as ada:
        await ada.see(f"{code}  Easthaven")
    with terminal(shell, world.url, "practice", "--plain") as ada:
        await ada.see("In your last challenge, at Easthaven, you ran out of time")
