"""A player who presses keys at random, restarts the client and uses a second one, over a slow link."""

import asyncio
import random
import re

import pytest
from textual.events import Key

from kabal_cli.tui.app import KabalApp
from kabal_cli.tui.dialogs import Confirmation
from kabal_cli.tui.screens.contest import ContestScreen
from kabal_client import connection
from tests.support.balancer import Balancer
from tests.support.terminal import screen_text
from tests.support.witness import COMMANDS, Witness, seeds

PLAY_KEYS = [*"qwertyuiasdfghjk12345678cvbnmzZ.", "space", "space", "enter"]
OTHER_KEYS = ["escape", "escape", "x", "y", "enter", "down", "up", "tab", "?", *"mdcpr1n"]
LIVES, STEPS = 3, 30


def table_of(app):
    return next((it for it in app.screen_stack if isinstance(it, ContestScreen)), None)


def screen_faults(app, runs):
    table = table_of(app)
    if not table or not table.run or table.state.looking:
        return
    stored, run = runs[table.run.id], table.run
    if (run.seq, run.position.table.seen(), run.over) != (
        len(stored.moves),
        stored.position.table,
        bool(stored.outcome),
    ):
        yield f"The table has {run.seq} moves, but the server has {stored}."
    if app.screen is table and not re.search(rf"Moves +{len(stored.moves)}\b", screen_text(app)):
        yield f"The server has {len(stored.moves)} moves, but the screen shows\n{screen_text(app)}"
    if app.screen is table and stored.outcome:
        yield "The run has ended, but no result is shown."


def unseen_race(app, runs):
    table, client = table_of(app), app.connector.client
    racing = any(it.kind == "race" and not it.outcome for it in runs.values())
    if racing and not table and client and client.state.in_control and not app._notifications:
        yield f"A race is running, but the screen shows\n{screen_text(app)}"


async def step(app, witness, chance):
    [what] = chance.choices(["play", "other", "confirm", "rival", "elsewhere", "outage"], [12, 9, 1, 2, 0.2, 0.3])
    if what == "rival":
        await witness.bring_a_race()
    elif what == "elsewhere":
        await witness.play_elsewhere(chance)
    elif what == "outage":
        await witness.world.restart()
    else:
        key = chance.choice(PLAY_KEYS if what == "play" else OTHER_KEYS)
        keys = ["down", "enter"] if what == "confirm" else [key] * chance.choice([1, 1, 2])
        print(type(app.screen).__name__, keys)
        for key in keys:
            app.post_message(Key(key, key if len(key) == 1 else None))
    await asyncio.sleep(chance.choice([0, 0.01, 0.08]))


@pytest.mark.parametrize("seed", seeds(in_ci=3))
async def test_the_screen_agrees_with_the_server_and_nothing_is_lost_unasked(world, monkeypatch, seed):
    chance, command, choose = random.Random(seed), COMMANDS[seed % len(COMMANDS)], Confirmation.choose

    def note_the_answer(dialog, answer):
        state = dialog.app.connector.client.state
        if answer == "yes" and "Restart" not in dialog.heading:
            agreed.update(it for it in (state.run and state.run.contest, state.countdown and state.countdown.contest))
        choose(dialog, answer)

    agreed = set()
    monkeypatch.setattr(Confirmation, "choose", note_the_answer)
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0.01)
    async with Balancer([world.settings["port"]], delay=0.03, seed=seed) as link:
        witness = Witness(world, link.url, agreed)
        await witness.meet()
        for life in range(LIVES):
            app = KabalApp(link.url, None, chance.choice([command, None]) if life else command)
            async with app.run_test() as pilot:
                await witness.check(lambda _, app=app: [] if app.connector.client else ["Not connected."])
                await witness.bring_a_race()
                for number in range(STEPS):
                    if app.return_code is not None:
                        break
                    await step(app, witness, chance)
                    if number % 10 == 5 and app.return_code is None:
                        await witness.check(lambda runs, app=app: [*screen_faults(app, runs), *unseen_race(app, runs)])
                await pilot.exit(None)
            witness.remember(app.connector.client)
