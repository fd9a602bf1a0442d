"""The real commands of players and the operator, against a server whose clock the test moves."""

import asyncio
import json
import re

import pytest

from tests.support import wins
from tests.support.clubs import Club
from tests.support.moderation import live_final, operator


@pytest.fixture
async def kabal(world, shell):
    """Gives all that the command printed."""
    shell.env |= {"KABAL_SERVER": world.url, "KABAL_DATA": str(world.settings["data"])}
    world.clock.wall = 1_700_000_000_000  # `kabal admin` reads the real clock, and what it makes must not have run out.
    await world.restart()

    async def kabal(*arguments, **options):
        done = await asyncio.to_thread(shell.run, *arguments, **options)
        return done.stdout + done.stderr

    return kabal


@pytest.mark.settings(invitation_only=True, hold_ms_per_decision=300)
async def test_a_player_is_invited_held_appeals_and_is_told(world, kabal):
    code = json.loads(await kabal("admin", "invite", "--uses", 2, "--for", "2 days", "--json"))["invitation"]["code"]
    await world.player("bob", invitation=code)
    assert "[invitation_needed]" in await kabal("daily", "--name", "ada")
    assert "plays as ada" in await kabal("account", "join", f"{world.url}/#/invitation/{code}", "--name", "ada")

    played = await kabal("daily", "eight-off", input=str(wins.secret("eight-off")[0]))
    (run,) = re.findall(r"To appeal: kabal appeal (\w+)", played)
    assert "a lot like a computer's" in played and "To see the figures: kabal appeal" in played
    assert re.search("under review.*ends by itself.*real choices", await kabal("appeal"), re.DOTALL)
    assert "no moderator" in await kabal("appeal", run, "-m", "I type fast.")
    assert "Your appeal is waiting" in await kabal("appeal")
    assert "has been sent" in await kabal("report", "bob", "--for", "name")
    assert "You have blocked: bob" in await kabal("block", "bob")
    assert re.search(r"I type fast.*Report \w+ from ada \(name\)", await kabal("admin", "queue"), re.DOTALL)
    assert "still open" in await kabal("admin", "review", run)

    await kabal("admin", "release", run, "--reason", "Believed.")
    await world.wait(1)
    assert "now counts. The reason given: Believed." in await kabal("practice", "--deal", 1, input="resign")
    assert await world.query("SELECT number FROM notices WHERE NOT seen") == []
    assert "Believed." in await kabal("notices")


async def test_the_operator_bars_words_bans_for_a_time_and_takes_it_back(world, kabal, tmp_path):
    bob = await world.player("bob")
    (tmp_path / "words.txt").write_text("# Amphibians\r\n\r\nFrog\r\n *toad* \r\n", encoding="utf-16")
    assert "'a*b' cannot be barred" in await kabal("admin", "bar", *map(str, range(30)), "a*b")
    await kabal("admin", "bar", "--file", "words.txt")
    assert await operator(world).barred_words() == ["*toad*", "frog"]
    assert "30m, 12h" in await kabal("admin", "ban", "bob", "--for", "7")
    await kabal("admin", "ban", "bob", "--for", "7d", "--reason", "Rude.")
    await world.wait(1)
    assert "'Rude'" in (await bob.get("error"))["message"]
    assert "The ban is lifted" in await kabal("admin", "reverse", 3)
    assert "the operator: reverse 3 bob" in await kabal("admin", "log")


async def test_the_operator_is_shown_what_a_strike_undoes_and_a_script_must_say_yes(world, kabal):
    event, run = await live_final(world)
    refused = await kabal("admin", "strike", run, "--reason", "Had help.")
    assert "which is being played now" in refused and "give --yes" in refused
    await world.wait(1)
    assert (await event.state())["bracket"][2]["live"]
    done = await kabal("admin", "strike", run, "--reason", "Had help.", "--yes")
    assert "run has been struck. The table of Friday follows this ruling." in done
    await world.wait(1)
    assert "give --yes" in await kabal("admin", "reverse", 1)


async def test_the_operator_finds_and_closes_a_tournament_and_a_club(world, kabal):
    club = await Club.found(world)
    event = await club.event()
    assert f"{event.code}  Friday  unlisted, 0 in it, organised by olga" in await kabal("admin", "tournaments", "fri")
    assert f"Kabalen ({club.code}) is closed" in await kabal("admin", "close", club.invitation, "--reason", "Spam.")
    await world.wait(2)
    await world.wait(2)
    assert (await event.state())["state"] == "finished"
    assert json.loads(await kabal("admin", "clubs", "--closed", "--json"))["code"] == club.code
