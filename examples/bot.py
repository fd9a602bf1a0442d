"""A small bot: python bot.py SERVER GAME. It plays one quick match, greedily."""

import asyncio
import secrets
import sys

from kabal_client import connect
from kabal_engine import Move, Position, legal_moves


def worth(position: Position, move: Move) -> int:
    table = position.after(move).table
    return 3 * table.home - 5 * sum(table.hidden) + table.free_cells - (move.kind == "deal")


async def main(server: str, game: str) -> None:
    async with connect(server, name=f"greedy-{secrets.token_hex(2)}", bot=True) as client:
        await client.queue(game)
        run = await client.next_run()
        seen = {run.position.table}
        while not run.over and not run.position.table.won:
            moves = [move for move in legal_moves(run.position) if move.kind not in ("undo", "restart")]
            fresh = [move for move in moves if run.position.after(move).table not in seen]
            if not fresh or run.seq >= 150:
                await client.resign(run)
                break
            run.play(max(fresh, key=lambda move: worth(run.position, move)))
            await client.answered(run)  # The answer names any card that the move turned up.
            seen.add(run.position.table)
        for standing in (await client.result(run)).standings:
            print(standing.rank, standing.name, standing.outcome, standing.foundation)


asyncio.run(main(*sys.argv[1:]))
