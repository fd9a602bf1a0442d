"""Line mode with a keyboard."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress

from kabal_cli.line.contest import play_in_lines
from kabal_engine import Refusal


@asynccontextmanager
async def running(command, url, monkeypatch):
    """The command at a terminal, until Ctrl+C. Gives its task, and a function that types a line."""
    keyboard, terminal = os.openpty()
    with open(terminal, closefd=False) as stdin:  # noqa: ASYNC230 - it is open already
        monkeypatch.setattr(sys, "stdin", stdin)
        task = asyncio.create_task(play_in_lines(command, url, None, game_named=True, as_json=False))
        try:
            yield task, lambda line: os.write(keyboard, f"{line}\n".encode())
        finally:
            task.cancel()
            with suppress(Refusal, asyncio.CancelledError):
                await task
            os.close(keyboard)
            os.close(terminal)
