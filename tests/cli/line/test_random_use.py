"""A player who types at random in line mode, interrupts it and uses a second client, over a slow link."""

import asyncio
import os
import random
import re

import pytest

from kabal_cli.text.table import draw
from kabal_client import connection
from kabal_engine import legal_moves
from tests.support.balancer import Balancer
from tests.support.typist import running
from tests.support.witness import COMMANDS, Witness, seeds

WORDS = [
    "resign",
    "restart",
    "y",
    "no",
    "q h 3",
    "r",
    "undo",
    "deal",
    "auto",
    "",
    "\x1b",
    "rematch",
    "start",
    "deal: 5",
]
LIVES, STEPS = 3, 20


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="It needs a pseudo-terminal")
@pytest.mark.parametrize("seed", seeds(in_ci=3))
async def test_the_table_agrees_with_the_server_and_nothing_is_lost_unasked(world, monkeypatch, tmp_path, capsys, seed):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0.01)
    chance, agreed, printed = random.Random(seed), set(), []

    def table_faults(runs):
        printed.append(capsys.readouterr().out)
        for run in runs.values():
            if not run.outcome and not task.done():
                last = "".join(printed).rpartition("\nFoundations")[2]
                table = re.escape(draw(run.position.table).removeprefix("Foundations"))
                if not re.match(rf"{table}\n[\d:]+, {len(run.moves)} move", last):
                    type_line("table")
                    yield f"The server has {run.moves}, but the terminal shows {last}"

    async with Balancer([world.settings["port"]], delay=0.03, seed=seed) as link:
        witness = Witness(world, link.url, agreed)
        await witness.meet()
        for _ in range(LIVES):
            async with running(COMMANDS[seed % len(COMMANDS)], link.url, monkeypatch) as (task, type_line):
                for _ in range(STEPS):
                    live = await witness.live()
                    [what] = chance.choices(["move", "word", "yes", "elsewhere", "outage"], [10, 10, 1, 0.3, 0.3])
                    if not live:
                        await witness.bring_a_race()
                    if what == "elsewhere":
                        await witness.play_elsewhere(chance)
                    elif what == "outage":
                        await world.restart()
                    elif what == "yes":
                        agreed.update(run.contest for run in (await witness.live()).values())
                        type_line("yes")
                    else:
                        moves = [move for run in live.values() for move in legal_moves(run.position)]
                        line = chance.choice(moves if what == "move" and moves else WORDS)
                        for _ in range(chance.choice([1, 1, 2])):
                            type_line(line)
                    await asyncio.sleep(chance.choice([0, 0.01, 0.08]))
                await world.wait(world.node.settings.countdown)
                await witness.check(table_faults)
                witness.shown |= {run_id: run.moves for run_id, run in (await witness.live()).items()}
