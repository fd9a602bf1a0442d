"""What the benchmarks share: running scenarios by name, and percentiles."""

import asyncio
import gc
import resource
import sys

import uvloop

TIME_LIMIT_SECONDS = 900


def percentile(values, percent):
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]


def run_scenarios(*scenarios):
    """Those named on the command line, or all. A word such as `players=500` sets that argument of each."""
    names = [word for word in sys.argv[1:] if "=" not in word]
    sizes = {name: int(size) for name, size in (word.split("=") for word in sys.argv[1:] if "=" in word)}
    by_name = {scenario.__name__: scenario for scenario in scenarios}

    async def run_all():
        for name in names or by_name:
            await asyncio.wait_for(by_name[name](**sizes), TIME_LIMIT_SECONDS)
            gc.collect()
            sys.stdout.flush()

    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    gc.disable()  # This process's pauses would be counted against the server.
    uvloop.run(run_all())
