"""A club evening on a plain server, with its limits on: python -m tests.bench.evening

Thirty players at a quick person's pace, a third of them behind a slow link that drops. In the middle of their race
the server is restarted; afterwards a run is struck, and a backup is made and restored.
"""

import asyncio
import random
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

from kabal_client import Api, Disconnected, connect
from kabal_engine import Refusal, safe_move
from kabal_engine.solver import Budget, solve
from tests.support.balancer import Balancer
from tests.support.processes import Shell

PLAYERS = 30


async def seated(stack, url, name, drops):
    for _ in range(20):
        try:
            return await stack.enter_async_context(
                connect(url, name=name, listener=lambda it: it == Disconnected() and drops.append(name))
            )
        except Refusal as refusal:
            if refusal.code != "unreachable":
                raise
    raise AssertionError(f"{name} never got in")


async def race(client, code, line, chance):
    await client.join_room(code)
    await client.ready()
    run, pause = await client.next_run(), chance.uniform(2, 3.5)
    for move in await line:
        await asyncio.sleep(0.3 if move == safe_move(run.position) else pause * chance.uniform(0.3, 1.7))
        await client.play(run, move)
    return await client.result(run)


async def evening(shell):
    def kabal(*arguments):
        return asyncio.to_thread(lambda: print(f"$ kabal {' '.join(arguments)}\n{shell.run(*arguments).stdout[:400]}"))

    server, drops, chance = (
        shell.serve("--countdown", 3, KABAL_POOL_SIZE="100", KABAL_POOL_RESERVE="5"),
        [],
        random.Random(9),
    )
    async with AsyncExitStack() as stack:
        link = await stack.enter_async_context(Balancer([server.port], delay=0.3, drop_chance=0.01))
        club = await asyncio.gather(
            *(seated(stack, server.url if it % 3 else link.url, f"member {it}", drops) for it in range(PLAYERS))
        )
        room = await club[1].create_room("eight-off", seats=PLAYERS)

        async def winning_line():
            run = await club[1].next_run()
            return solve(run.game, run.position.table, Budget()).moves

        line = asyncio.create_task(winning_line())
        racing = asyncio.gather(*(race(client, room.code, line, random.Random(chance.random())) for client in club))
        await line
        await asyncio.sleep(30)
        stopped = time.monotonic()
        server.terminate()
        await asyncio.to_thread(server.wait)
        print(f"Stopped in {time.monotonic() - stopped:.1f} s.")
        server = await asyncio.to_thread(shell.serve, port=server.port)
        results = await asyncio.wait_for(racing, 180)
        standings = results[0].standings
        assert all(result.standings == standings for result in results)
        winners = sum(it.outcome == "won" for it in standings)
        print(f"{winners} of {PLAYERS} won, through {len(drops)} dropped connections.")

        await kabal("admin", "strike", standings[0].run, "--reason", "Had help.", "--data", "data")
        await kabal("watch", room.code)
        await kabal("admin", "backup", "evening.backup", "--data", "data")
        before = await Api(server.url).contest(room.code)
        server.terminate()
        await asyncio.to_thread(server.wait)
        await kabal("admin", "restore", "evening.backup", "--data", "restored")
        server = await asyncio.to_thread(shell.serve, "--data", "restored", port=server.port)
        assert await Api(server.url).contest(room.code) == before
        await asyncio.wait_for(asyncio.gather(*(client.rematch() for client in club)), 60)
        await asyncio.wait_for(asyncio.gather(*(client.next_run() for client in club)), 60)
        print("The restored server has the same standings, and the whole room has begun a rematch on it.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        asyncio.run(evening(shell))
