"""A real server under load from this process, on loopback: python -m tests.bench.load [SCENARIO…]

It reads the server's CPU time and memory from /proc, so it runs on Linux only.
"""

import asyncio
import os
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tests.bench.baseline import BASELINE, unpack
from tests.bench.figures import percentile, run_scenarios
from tests.bench.history import store_history
from tests.bench.racer import Racer, duellists, start_duel, winning_line
from tests.support.processes import Shell


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def memory_kib(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1024


@contextmanager
def fresh_server(stored_runs=0, commit=None, **env):
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        if commit:
            shell.env["PYTHONPATH"] = unpack(commit, Path(folder, "source"))
        if stored_runs:
            store_history(Path(folder, "data"), stored_runs // 10, stored_runs)
        else:
            shell.serve(
                stderr=asyncio.subprocess.DEVNULL
            ).kill()  # The schema is made by another process, as it is for any start but the first.
            shell.started[0].wait()
        server = shell.serve("--no-rate-limits", "--countdown", 0, stderr=asyncio.subprocess.DEVNULL, **env)
        server.data = Path(folder, "data")
        yield server


async def cpu_per_move(pids, racers, moves):
    before = sum(map(cpu_seconds, pids))
    await asyncio.gather(*(racer.play(moves) for racer in racers))
    assert not any(racer.errors for racer in racers)
    return (sum(map(cpu_seconds, pids)) - before) / len(racers) / moves * 1e6


async def measured_duels(players=400, moves=60, commit=None):
    with fresh_server(commit=commit) as server:
        idle = memory_kib(server.pid)
        racers = await duellists([server.port], players)
        await cpu_per_move([server.pid], racers, 16)
        cost = await cpu_per_move([server.pid], racers, moves)
        return cost, (memory_kib(server.pid) - idle) / players


async def duels():
    """400 players, each awaiting its answer."""
    cost, memory = await measured_duels()
    print(f"duels: {cost:.0f} µs of server CPU a move, {memory:.0f} KiB a player")


async def scale():
    """Ten times the players, the stored runs, or the moves in a run. They take turns, so that noise hits all alike."""
    cases = {
        "base": (400, 100_000, 50),
        "4,000 players": (4000, 100_000, 50),
        "1,000,000 stored runs": (400, 1_000_000, 50),
        "1,000 moves in each run": (400, 100_000, 950),
    }
    with ExitStack() as stack:
        tables, costs = {}, dict.fromkeys(cases, 0)
        for name, (players, stored_runs, moves_so_far) in cases.items():
            server = stack.enter_context(fresh_server(stored_runs))
            tables[name] = [server.pid], await duellists([server.port], players)
            await cpu_per_move(*tables[name], moves_so_far)
        for _ in range(5):
            for name, (pids, racers) in tables.items():
                costs[name] += await cpu_per_move(pids, racers, 8000 // len(racers) + 2) / 5
    print("scale:", "; ".join(f"{name} {cost:.0f} µs ({cost / costs['base']:.2f}×)" for name, cost in costs.items()))


async def idle():
    """One player, whose every move finds the server asleep."""
    with fresh_server() as server:
        racer, _ = await duellists([server.port], 2)
        for _ in range(300):
            await asyncio.gather(racer.play(1), asyncio.sleep(0.03))
        times = [latency * 1000 for latency in racer.latencies]
        print(f"idle: median {percentile(times, 50):.1f} ms, p99 {percentile(times, 99):.1f} ms")


async def steady_load(players, seconds, commit):
    """One move a second each, spread evenly, whether or not the server keeps up. Gives p99, and the errors."""
    with fresh_server(commit=commit) as server:
        racers, loop = await duellists([server.port], players), asyncio.get_running_loop()
        before, began, sent, skipped = cpu_seconds(server.pid), loop.time(), 0, 0
        while sent < players * seconds:
            while sent < min(loop.time() - began, seconds) * players:
                racer = racers[sent % players]
                skipped += racer.seq < sent // players
                racer.move()
                sent += 1
            await asyncio.sleep(0.001)
        await asyncio.sleep(1)
        times = [latency * 1000 for racer in racers for latency in racer.latencies]
        errors = sum(len(racer.errors) for racer in racers) + skipped + sent - len(times)
        load = (cpu_seconds(server.pid) - before) / seconds
        print(
            f"steady, {commit or 'today'}: median {percentile(times, 50):.1f} ms, p99 {percentile(times, 99):.1f} ms, "
            f"longest {max(times):.0f} ms, {errors} errors, {load:.0%} of a core"
        )
        return percentile(times, 99), errors


async def storm(players=10_000):
    """Every socket is cut in mid-race, and all come back at once."""
    ours, theirs = [await reconnection(players, commit) for commit in (None, BASELINE)]
    print(f"storm: {ours / theirs:.2f}× the time of {BASELINE}")


async def reconnection(players, commit):
    with fresh_server(commit=commit) as server:
        racers = await duellists([server.port], players)
        await cpu_per_move([server.pid], racers, 10)
        held = memory_kib(server.pid) / 1024
        for racer in racers:
            racer.transport.abort()
        began = time.perf_counter()
        await asyncio.gather(*(racer.connect(server.port) for racer in racers))
        back = time.perf_counter() - began
        await cpu_per_move([server.pid], racers, 1)
        name = commit or "today"
        print(f"storm, {name}: {players:,} sockets held in {held:.0f} MiB; all back in their runs after {back:.1f} s")
        return back


async def soak(races=20_000, tables=20):
    """Whole races: one player wins, and the other resigns."""
    with fresh_server() as server:
        racers, memory, numbers = [Racer(f"r{number}x") for number in range(2 * tables)], [], iter(range(1, races + 1))

        async def race_on(one, other):
            await asyncio.gather(one.connect(server.port), other.connect(server.port))
            for number in numbers:
                await start_duel(one, other, number)
                one.line, results = winning_line(1 + number % 40), [one.expect("result"), other.expect("result")]
                for seq, move in enumerate(one.line, 1):
                    one.sent_at = 0
                    one.send_move(seq, move)
                await other.ask("finished", type="resign", run=other.run)
                await asyncio.gather(*results)
                one.latencies.clear()
                if number % (races // 5) == 0:
                    memory.append(f"{memory_kib(server.pid) / 1024:.1f}")

        began = time.perf_counter()
        await asyncio.gather(*map(race_on, racers[::2], racers[1::2]))
        assert not any(racer.errors for racer in racers)
        print(
            f"soak: {races:,} races in {time.perf_counter() - began:.0f} s; MiB after each fifth: {', '.join(memory)}"
        )


if __name__ == "__main__":
    run_scenarios(duels, scale, idle, storm, soak)
