"""Times every request, route and command on a small server and on one with ten times the data, on both stores.

It lists them by cost and by growth, and fails if one has no sample or if a sample is refused.
"""

import argparse
import asyncio
import gc
import logging
import multiprocessing
import shutil
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from fnmatch import fnmatchcase
from pathlib import Path

import asyncpg
import uvloop

from kabal_server.store.transfer import move_to_postgres
from tests.support.services import Services
from tests.support.world import World

from . import community, report, terminal
from .catalogue import SAMPLES, plain, without_sample
from .meters import POSTGRES_FLAGS, PostgresMeter, SqliteMeter
from .visit import Visit

SPAWN = multiprocessing.get_context("spawn")


class Survey(ExitStack):
    def __init__(self, patterns):
        super().__init__()
        self.patterns, self.failures, self.meter = patterns or ["*"], [], SqliteMeter()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.services = None

    def wants(self, name):
        return any(fnmatchcase(it, pattern) for pattern in self.patterns for it in (name, plain(name)))

    async def costs(self, store, data, site):
        """Requests and commands use up the same things, so each get a copy of the data."""
        wanted = [it for it in SAMPLES if it.on in (None, store) and any(map(self.wants, it.names))]
        costs, template = {}, None
        if store == "postgres":
            self.services = self.services or self.enter_context(Services(*POSTGRES_FLAGS, "--autovacuum=off"))
            url = self.services.new_cluster()["database"]
            await move_to_postgres(data, url, lambda done, total: None)
            connection = await asyncpg.connect(url)
            await connection.execute("CREATE EXTENSION pg_stat_statements")
            await connection.execute("VACUUM")
            await connection.close()
            template = url.rpartition("/")[2]
        for of_commands in (False, True):
            if samples := [it for it in wanted if it.names[0].startswith("kabal ") == of_commands]:
                async with AsyncExitStack() as stack:
                    visit = await self._visit(stack, data, site, template, of_commands)
                    for sample in samples:
                        costs |= await self._take(sample, visit)
        return {name: cost for name, cost in costs.items() if self.wants(name)}

    async def _visit(self, stack, data, site, template, of_commands):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=self.folder)))
        child = stack.enter_context(ProcessPoolExecutor(1, SPAWN))
        ready = [asyncio.wrap_future(child.submit(terminal.get_ready))] if of_commands else []
        backend, postgres = self.services.new_cluster(template) if template else {}, None
        if backend:
            postgres = PostgresMeter(connection := await asyncpg.connect(backend["database"]))
            stack.push_async_callback(connection.close)
        world = World(shutil.copytree(data, folder / "data"), **community.SETTINGS, **backend)
        world.bots = "tests.support.idle_child"
        world.clock.advance(site.wall - world.clock.wall)
        await world.start()
        stack.push_async_callback(world.close)
        if missing := without_sample(world.node.router):
            sys.exit(f"These have no sample: {', '.join(missing)}")
        visit = Visit(world, site, folder / "home", self.meter, postgres, child, self.services)
        await visit.gather_crowd()
        await asyncio.gather(*ready)
        gc.collect()
        gc.freeze()
        return visit

    async def _take(self, sample, visit):
        visit.costs = {}
        try:
            await sample.take(visit)
            assert visit.costs.keys() == {*sample.names}, f"It should time {sample.names}, not {[*visit.costs]}."
        except Exception:
            self.failures.append(traceback.format_exc(-3))
        return visit.costs


class _Errors(logging.Handler):
    """What a request sets off can fail after its answer."""

    def __init__(self, failures):
        super().__init__(logging.ERROR)
        self.emit = lambda record: failures.append(self.format(record))


async def survey(options):
    with Survey(options.names) as survey:
        if not any(survey.wants(name) for it in SAMPLES for name in it.names):
            sys.exit("No sample has such a name.")
        logging.getLogger("kabal").addHandler(_Errors(survey.failures))
        costs = {store: [] for store in options.store or ("sqlite", "postgres")}
        folders = [survey.folder / "small", survey.folder / "large"]
        with ProcessPoolExecutor(2, SPAWN) as children:  # They have no meter to slow them.
            sites = list(children.map(community.make, folders, (1, 10)))
        report.check_sizes(*folders)
        for data, site in zip(folders, sites, strict=True):
            for store, by_size in costs.items():
                started = time.perf_counter()
                by_size.append(await survey.costs(store, data, site))
                print(f"Timed {len(by_size[-1])} on {store} in {time.perf_counter() - started:.0f} s.", flush=True)
        for store, (small, large) in costs.items():
            report.show(store, small, large, options.top, options.sql)
        return "\n".join(survey.failures) or None


def main():
    parser = argparse.ArgumentParser("python -m tests.bench.every_request", description=__doc__)
    parser.add_argument("names", nargs="*", help="only these, such as: profile '/api/*' 'kabal admin *'")
    parser.add_argument("--store", action="append", choices=["sqlite", "postgres"], help="only this store")
    parser.add_argument("--top", type=int, help="list only so many by cost, and by growth")
    parser.add_argument("--sql", type=int, default=0, metavar="N", help="show the N costliest statements of each")
    options = parser.parse_args()
    with community.patiently():
        sys.exit(uvloop.run(survey(options)))


if __name__ == "__main__":
    main()
