"""What a server costs while nobody plays and its deal pool is full: python -m tests.bench.idle [seconds=30]"""

import asyncio
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.bench.baseline import BASELINE, unpack
from tests.bench.figures import run_scenarios
from tests.support.processes import Shell
from tests.support.services import Services


def family_cpu(pid):
    """The seconds that each process has used, by its id. /proc's own figures come in steps too large for this."""
    used = {pid: time.clock_gettime(~pid << 3 | 2)}  # What clock_getcpuclockid gives on Linux.
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            used |= family_cpu(int(child))
    return used


async def share_of_a_core(pids, seconds):
    before = [family_cpu(pid) for pid in pids]
    await asyncio.sleep(seconds)
    return [
        sum(used - earlier.get(member, 0) for member, used in family_cpu(pid).items()) / seconds
        for pid, earlier in zip(pids, before, strict=True)
    ]


async def compare(title, seconds, start):
    """`start` gives the flags of a server, and the processes that it needs, by name."""
    for commit in (BASELINE, None):
        with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
            if commit:
                shell.env["PYTHONPATH"] = unpack(commit, Path(folder, "source"))
            flags, others = start()
            server = shell.serve(*flags, stderr=asyncio.subprocess.DEVNULL)
            while (await share_of_a_core([server.pid], 3))[0] > 0.05:
                pass  # It is still filling the pool.
            pids = {"server and children": server.pid, **others}
            shares = zip(pids, await share_of_a_core(pids.values(), seconds), strict=True)
            print(f"{title}, {commit or 'today'}:", ", ".join(f"{name} {share:.2%}" for name, share in shares))


async def single(seconds=30):
    await compare("SQLite", seconds, lambda: ([], {}))


async def node(seconds=30):
    with Services("--autovacuum=off") as services:

        def start():
            settings = services.new_cluster()
            others = {"PostgreSQL": services.postgres.process.pid, "Redis": services.redis.process.pid}
            return ["--database", settings["database"], "--redis", settings["redis"]], others

        await compare("A node", seconds, start)


if __name__ == "__main__":
    run_scenarios(single, node)
