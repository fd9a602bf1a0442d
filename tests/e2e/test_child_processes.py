import asyncio
import os
import select
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from kabal_server.fairplay.examiners import MOST_WORKERS
from tests.support.wire import Wire
from tests.support.world import eventually

pytestmark = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds the children in /proc")


def children(process):
    found = []
    for thread in Path(f"/proc/{process.pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, thread.read_text().split())
    return found


def workers(process):
    """All of its children but the one with which Python tidies up after them."""
    found = []
    for child in children(process):
        with suppress(OSError):
            found += [child] * ("spawn_main" in Path(f"/proc/{child}/cmdline").read_text())
    return found


async def test_the_worker_has_low_priority_and_every_child_ends_with_a_killed_server(shell, capfd):
    server = shell.serve(KABAL_POOL_SIZE="100000")
    await eventually(lambda: workers(server))
    (worker,) = workers(server)
    await eventually(lambda: os.getpriority(os.PRIO_PROCESS, worker) > os.getpriority(os.PRIO_PROCESS, server.pid))
    ends = [os.pidfd_open(child) for child in children(server)]
    server.kill()
    for ended in ends:
        assert select.select([ended], [], [], 20)[0] == [ended]
        os.close(ended)
    assert "leaked" not in capfd.readouterr().err


async def test_a_server_whose_children_have_died_gives_hints_and_stops_cleanly(shell, capfd):
    server = shell.serve()
    ada, bob = [await (await Wire.open(server.url)).hello(name=name) for name in ("ada", "bob")]
    await ada.ask("practice", game="eight-off", deal=1)
    await ada.ask("hint", run=ada.run["run"])
    await bob.send("race_bot", game="eight-off", level="easy")
    await bob.get("countdown")
    judges = min(os.cpu_count(), MOST_WORKERS)
    await eventually(lambda: len(workers(server)) == judges + 3)  # Deals, hints and the house bots.
    for child in (dead := workers(server)):
        os.kill(child, signal.SIGKILL)
    await eventually(lambda: not set(dead) & set(workers(server)))
    await ada.ask("practice", game="eight-off", deal=2)
    assert (await ada.ask("hint", run=ada.run["run"]))["type"] == "hint"
    server.terminate()
    assert await asyncio.to_thread(server.wait) == 0
    assert "Traceback" not in capfd.readouterr().err
