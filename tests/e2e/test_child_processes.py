import asyncio
import os
import signal
from pathlib import Path

import pytest

from tests.support.wire import Wire
from tests.support.world import eventually


def children(process):
    return [int(pid) for pid in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds the children in /proc")
async def test_a_server_whose_children_have_died_stops_cleanly(shell, capfd):
    server = shell.serve()
    ada, bob = [await (await Wire.open(server.url)).hello(name=name) for name in ("ada", "bob")]
    await ada.ask("practice", game="eight-off", deal=1)
    await ada.ask("hint", run=ada.run["run"])
    await bob.send("race_bot", game="eight-off", level="easy")
    await bob.get("countdown")
    await eventually(lambda: len(children(server)) == 4)  # Deals, hints, the judge and the house bots.
    for child in (dead := children(server)):
        os.kill(child, signal.SIGKILL)
    await eventually(lambda: not set(dead) & set(children(server)))
    server.terminate()
    assert await asyncio.to_thread(server.wait) == 0
    assert "Traceback" not in capfd.readouterr().err
