"""Upgrades a cluster from the baseline commit under load, then crashes PostgreSQL: python -m tests.bench.upgrade"""

import asyncio
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.bench.baseline import BASELINE, unpack
from tests.bench.figures import run_scenarios
from tests.support.balancer import Balancer
from tests.support.cluster import Cluster
from tests.support.crowd import Crowd
from tests.support.processes import Shell
from tests.support.services import Services


async def upgrade(players=20):
    with Services() as services, tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        source, cluster = Path(folder, "source"), Cluster(shell, services.new_cluster())
        baseline = [sys.executable, source / "tests/support/known_server.py"]
        await cluster.start(0, 1, program=baseline, PYTHONPATH=unpack(BASELINE, source))
        async with Balancer(cluster.ports) as balancer, Crowd(seed=1) as crowd:
            await crowd.gather(balancer.url, players)
            await crowd.after_more_moves(4000)
            flags = ["--database", cluster.settings["database"], "--redis", cluster.settings["redis"]]
            assert "Stop them all" in (await asyncio.to_thread(shell.run, "serve", "--port", 0, *flags)).stderr
            await crowd.after_more_moves(4000)
            for node in cluster.nodes:
                node.terminate()
                assert await asyncio.to_thread(node.wait) == 0
            await cluster.start(0, 1)
            await crowd.after_more_moves(4000)
            services.postgres.stop()
            await asyncio.to_thread(services.postgres.start)
            await crowd.after_more_moves(4000)
            await cluster.check(crowd)
        print(f"upgrade: none of {crowd.answered:,} answered moves in {len(crowd.runs)} runs was lost")


if __name__ == "__main__":
    run_scenarios(upgrade)
