"""Makes docs/terminal.svg: a real race against two bots on a throwaway server, caught part-way."""

import asyncio
import os
import re
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from kabal_cli.host.server import throwaway_server
from kabal_cli.play.intent import NewRoom
from kabal_cli.tui.app import KabalApp
from kabal_client import connect
from kabal_client.bot import play_room
from kabal_engine import GAMES, Table
from kabal_engine.solver import Budget, solve
from kabal_protocol.parts import Level, Settings

PICTURE = Path(__file__).parent.parent / "docs" / "terminal.svg"
GAME, DEAL, MOVES = "easthaven", 12, 52
RIVALS: dict[str, Level] = {"Quill": "hard", "Tack": "medium"}


async def main(folder: Path) -> None:
    os.environ |= {"KABAL_HOME": str(folder)}
    os.environ.pop("NO_COLOR", None)
    line = solve(GAMES[GAME], Table.dealt(GAMES[GAME], DEAL), Budget(seconds=10, clock=time.monotonic)).moves
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(throwaway_server(countdown=0))
        app = KabalApp(server.url, "you", NewRoom(GAME, 1 + len(RIVALS), DEAL, Settings()))
        app.settings.preferences.autoplay = False
        pilot = await stack.enter_async_context(app.run_test(size=(110, 37)))
        while not ((client := app.connector.client) and client.room):
            await pilot.pause(0.1)
        bots = await stack.enter_async_context(asyncio.TaskGroup())
        playing = []
        for name, level in RIVALS.items():
            bot = await stack.enter_async_context(connect(server.url, name=name, bot=True))
            await bot.join_room(client.room.code)
            playing.append(bots.create_task(play_room(bot, level, speed=3 if level == "hard" else 6)))
        run = await client.next_run()
        for move in line[:MOVES]:
            await client.play(run, move)
            await pilot.pause(0.3)
        # The export asks another host for its font; any monospaced one will do.
        svg = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)
        PICTURE.write_text(svg.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas"), encoding="utf-8")
        for task in playing:
            task.cancel()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
