"""A cup between real clients, during which a test kills servers. For a server with the known dealer."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack

from kabal_client import connect
from kabal_client.tournament_audit import audit_tournament

from .crowd import LINES

ROUNDS = 3


async def cup_through_faults(url, cause_fault, seed):
    """`cause_fault` is awaited in mid-race, and as rounds and duels close and start."""
    chance, runs = random.Random(seed), []
    async with AsyncExitStack() as stack:
        organiser, *players = [await stack.enter_async_context(connect(url, name=f"p{number}x")) for number in range(6)]
        cup = await organiser.tournaments.create("Cup", "easthaven", format="cup", rounds=ROUNDS, break_ms=100)

        def latest():
            return organiser.state.tournaments.get(cup.code)

        async def play(client, moves):
            """Each stops at a different point, so that few duels are tied."""
            while run := await client.tournaments.next_run(cup.code):
                runs.append(run)
                for move in LINES[run.commitment][:moves]:
                    await client.play(run, move)
                    await client.answered(run)
                if not run.position.table.won:
                    await client.resign(run)
                await client.finish(run)

        async def cause_faults():
            for goal in (3, 5, 6, 10, 15, 17):
                while len(runs) < goal:
                    assert latest().state != "finished", f"The cup ended when its players had seen {len(runs)} runs."
                    await asyncio.sleep(0.002)
                if chance.random() < 0.5:
                    await organiser.until(lambda: not latest().racing)
                await asyncio.sleep(chance.uniform(0, 0.12))
                await cause_fault()

        for player in players:
            await player.tournaments.join(cup.join_code)
        async with asyncio.TaskGroup() as group:
            for number, player in enumerate(players):
                group.create_task(play(player, 40 + 20 * number))
            await organiser.tournaments.direct(cup.code, "start_round")
            await cause_faults()
            await organiser.until(lambda: latest().state == "finished")
        await check(organiser.api, cup.code, runs)


async def check(api, code, runs):
    assert (await audit_tournament(api, code)).faults == []
    log = (await api.tournament_log(code)).entries
    starts = Counter((it["round"], it.get("slot")) for it in log if "contest" in it)
    assert [starts[number, None] for number in range(1, ROUNDS + 1)] == [1] * ROUNDS
    assert [it["action"] for it in log].count("finished") == len((await api.results()).results) == 1
    assert "walkover" not in [it["action"] for it in log]
    stored = {it.run: it.moves for it in (await api.tournament_runs(code)).runs}
    assert {run.id: len(run.moves) for run in runs} == stored, "Everyone must play every race that they were dealt."
