"""The figures that every change must keep, beside the baseline commit: python -m tests.bench.targets [SCENARIO…]

It fails if one is missed. Sizes can be given for a quick look, as in `paced players=500 seconds=3`.
"""

import asyncio
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from tests.bench import phone as slow_phone
from tests.bench.baseline import BASELINE
from tests.bench.figures import run_scenarios
from tests.bench.load import cpu_per_move, fresh_server, measured_duels, steady_load
from tests.bench.racer import duellists
from tests.bench.real_use import cpu_per_paced_move
from tests.e2e.test_kill import kill_under_load
from tests.support.processes import Shell

missed = []


def report(title, today, baseline, unit, *, times=None, under=None):
    met = today <= times * baseline if times else today < under
    target = f"at most {times}×" if times else f"under {under:,} {unit}"
    print(f"{title}: {today:,.1f} {unit} against {baseline:,.1f} at {BASELINE} ({today / baseline:.2f}×); ", end="")
    print(f"{target}: {'met' if met else 'MISSED'}")
    if not met:
        missed.append(title)


async def paced(players=2000, seconds=5, turns=6):
    """A move a second each. The servers take turns, so that noise hits both alike."""
    with fresh_server() as today, fresh_server(commit=BASELINE) as baseline:
        tables = [(server, await duellists([server.port], players), []) for server in (today, baseline)]
        for server, racers, _ in tables:
            await cpu_per_move([server.pid], racers, 8)
        for _ in range(turns):
            for server, racers, costs in tables:
                costs.append(await cpu_per_paced_move(server, racers, seconds))
    report("CPU for a paced move", *(mean(costs) for *_, costs in tables), "µs", times=1.15)


async def memory(players=2000):
    sizes = [(await measured_duels(players, commit=commit))[1] for commit in (None, BASELINE)]
    report("Memory a player", *sizes, "KiB", times=1.25)


async def steady(players=10_000, seconds=30):
    (today, errors), (baseline, _) = [await steady_load(players, seconds, commit) for commit in (None, BASELINE)]
    report(f"p99 with {players:,} players", today, baseline, "ms", under=60)
    if errors:
        missed.append(f"{errors} moves were refused, unanswered or a second late")


async def kills(kills=100, players=20):
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        crowd = await kill_under_load(shell, kills, players)
    print(f"{kills} kills: none of {crowd.answered:,} answered moves in {len(crowd.runs)} runs was lost: met")


async def phone(visits=3):
    visited = await asyncio.to_thread(slow_phone.measure, visits, taps=0)
    tables = [median(first_table for first_table, *_ in visited[name]) for name in ("Today", BASELINE)]
    report("First table on a slow phone", *tables, "ms", under=2000)


if __name__ == "__main__":
    run_scenarios(paced, memory, steady, kills, phone)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
