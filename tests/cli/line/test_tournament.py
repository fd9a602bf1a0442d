"""Tournaments for someone who types in line mode, and an organiser's confirmations."""

import asyncio
import os
import sys

import pytest

from kabal_cli.line.organiser import rule
from kabal_cli.play.intent import JoinRoom, JoinTournament, Practice
from kabal_cli.play.sign_in import signed_in
from kabal_engine import Refusal
from tests.support.events import Event
from tests.support.typist import running
from tests.support.world import eventually

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "openpty"), reason="It needs a pseudo-terminal"),
    pytest.mark.settings(no_rate_limits=True),
]


@pytest.fixture
async def read(world, tmp_path, monkeypatch, capsys):
    """Waits for text that has been printed since the last that was read. Ada has an account."""
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    async with signed_in(world.url, "ada"):
        unread = ""

    def printed(text):
        nonlocal unread
        unread += capsys.readouterr().out
        _, found, rest = unread.partition(text)
        unread = rest if found else unread
        return found

    return lambda text: eventually(lambda: printed(text))


async def test_a_player_waits_practises_is_called_and_withdraws(world, monkeypatch, read):
    bob = await world.player("bob")
    event = await Event.create(world, bob)
    async with running(JoinTournament(event.join_code), world.url, monkeypatch) as (task, type_):
        await read("While you wait")
        for typed, shown in ("7h 3", "no cards yet"), ("sitout", "sitting out"), ("back", "will be called"):
            type_(typed)
            await world.wait(1)
            await read(shown)
        type_("practice")
        await read("Type help")
        await event.direct("start_round")
        await world.deal(bob)
        await read("bob 0")
        await event.direct("abort_round", reason="Fire drill.")
        await read("Fire drill.")
        await read("Play was stopped.")
        await read("Waiting for the organiser to start round 1 again.")
        type_("withdraw")
        await read("Type yes or no.")
        type_("yes")
        await task


async def test_an_arena_player_asks_to_rest_during_a_duel(world, monkeypatch, read):
    bob = await world.player("bob")
    event = await Event.create(world, bob, format="arena")
    async with running(JoinTournament(event.join_code), world.url, monkeypatch) as (_, type_):
        await read("While you wait")
        await event.direct("start_round")
        await event.dealt(bob)
        await read("bob 0")
        type_("sitout")
        await read("You rest after this race.")
        await event.finish(bob, cards=[8])
        await world.wait(900)
        await read("You lost the duel.")
        await read("You are sitting out.")
        await world.wait(30)
        assert not (await event.state())["racing"]


async def test_one_who_comes_late_is_told_when_they_play(world, monkeypatch, read):
    bob, cy = await world.players("bob", "cy")
    event = await Event.create(world, bob, cy)
    await event.direct("start_round")
    async with running(JoinTournament(event.join_code), world.url, monkeypatch):
        await read("This round was dealt without you. You play from the next.")


async def test_a_tournament_calls_a_player_out_of_another_command(world, monkeypatch, read):
    bob = await world.player("bob")
    event = await Event.create(world, bob)
    async with signed_in(world.url, "ada") as ada:
        await ada.tournaments.join(event.join_code)
    async with running(Practice("eight-off", 1), world.url, monkeypatch):
        await read("Type help")
        await event.direct("start_round")
        await world.deal(bob)
        await read("bob 0")


async def test_a_match_is_answered_while_waiting_for_a_rematch(world, monkeypatch, read):
    bob = await world.player("bob")
    code = await world.room(bob, seats=2)
    await bob.ask("ready")
    async with running(JoinRoom(code), world.url, monkeypatch) as (_, type_):
        await world.deal(bob)
        await bob.resign()
        await world.wait(900)
        await read("Or type match")
        type_("rematch")
        await read("Waiting for the others")
        await bob.ask("offer_match", best_of=5)
        await read("bob offers a best-of-5 match.")
        type_("match")
        await world.deal(bob)
        await read("A knockout, best of 5")


async def test_a_script_must_say_yes_to_undo_part_of_a_bracket(world, monkeypatch, read):
    bob, cy, di = await world.players("bob", "cy", "di")
    event = await Event.create(world, bob, cy, di, format="knockout")
    await event.direct("hand_over", player="ada")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: False)

    async def ada(action, *, yes=False, **fields):
        await asyncio.to_thread(rule, world.url, "ada", event.code, action, fields, yes=yes, as_json=False)

    await ada("start_round")
    await event.dealt(cy, di)
    await event.finish(cy, di)
    await event.dealt(bob, cy)
    await event.finish(cy, bob)
    with pytest.raises(Refusal, match=r"undo these matches: .*give --yes"):
        await ada("void_round", round=1)
    assert (await event.state())["state"] == "finished"
    await ada("void_round", round=1, yes=True)
    await read("ada made round 1 void.")
