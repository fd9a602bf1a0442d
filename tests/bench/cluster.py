"""What a move and a race cost a cluster, beside a single server in the same run: python -m tests.bench.cluster"""

import asyncio
import tempfile
from contextlib import closing
from pathlib import Path

import asyncpg
import redis.asyncio

from tests.bench.baseline import BASELINE, unpack
from tests.bench.figures import run_scenarios
from tests.bench.load import cpu_per_move, cpu_seconds, measured_duels
from tests.bench.racer import duellists, start_duel
from tests.support.processes import Shell
from tests.support.services import Services

PLAYERS, MOVES, ROUNDS = 400, 120, 5


def family_cpu(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return sum(map(cpu_seconds, [pid, *children]))


def start_nodes(count, services, shell, **env):
    settings = services.new_cluster()
    flags = ["--database", settings["database"], "--redis", settings["redis"], "--no-rate-limits", "--countdown", 0]
    return settings, [shell.serve(*flags, stderr=asyncio.subprocess.DEVNULL, **env) for _ in range(count)]


async def measure(services, shell, **env):
    settings, nodes = start_nodes(2, services, shell, **env)
    pids, racers = [node.pid for node in nodes], await duellists([node.port for node in nodes], PLAYERS)
    postgres, hub = await asyncpg.connect(settings["database"]), redis.asyncio.from_url(settings["redis"])

    async def meters():
        stats = await hub.info("stats")
        return {
            "node µs": sum(map(cpu_seconds, pids)) * 1e6,
            "PostgreSQL µs": family_cpu(services.postgres.process.pid) * 1e6,
            "commits": await postgres.fetchval("SELECT pg_snapshot_xmax(pg_current_snapshot())::text::bigint"),
            "WAL bytes": int(await postgres.fetchval("SELECT pg_current_wal_lsn() - '0/0'")),
            "Redis µs": cpu_seconds(services.redis.process.pid) * 1e6,
            "Redis commands": stats["total_commands_processed"],
            "Redis bytes in": stats["total_net_input_bytes"],
        }

    async def each(count, title, work):
        before, _, after = await meters(), await work, await meters()
        costs = {name: (after[name] - before[name]) / count for name in before}
        print(
            f"{title}:",
            ", ".join(f"{cost:.3g} {name}" if cost < 100 else f"{cost:,.0f} {name}" for name, cost in costs.items()),
        )
        return costs

    async def end(one, other):
        results = [one.expect("result"), other.expect("result")]
        for racer in (one, other):
            racer.send(f'{{"type":"resign","run":"{racer.run}"}}'.encode())
        await asyncio.gather(*results)

    async def race_again(one, other):
        for deal in range(ROUNDS):
            await end(one, other)
            await start_duel(one, other, deal)

    await cpu_per_move(pids, racers, 16)
    move = await each(PLAYERS * MOVES, "A move", cpu_per_move(pids, racers, MOVES))
    races = asyncio.gather(*map(race_again, racers[::2], racers[1::2]))
    duel = await each(PLAYERS // 2 * ROUNDS, "A duel across nodes, from room to result", races)
    assert not any(racer.errors for racer in racers), [racer.errors for racer in racers if racer.errors][:3]
    await postgres.close()
    await hub.aclose()
    for node in nodes:
        node.kill()
    return move["node µs"], duel["PostgreSQL µs"]


async def idle_nodes(services, shell, seconds=15, **env):
    """Four nodes, of which two have all the players, each making five moves a second."""
    settings, nodes = start_nodes(4, services, shell, **env)
    idle, hub = [node.pid for node in nodes[2:]], redis.asyncio.from_url(settings["redis"])

    async def meter(work):
        cpu, sent = sum(map(cpu_seconds, idle)), (await hub.info("stats"))["total_net_output_bytes"]
        await work
        sent = (await hub.info("stats"))["total_net_output_bytes"] - sent
        return f"{(sum(map(cpu_seconds, idle)) - cpu) / seconds / 2:.1%} of a core, {sent / seconds / 1000:.0f} KB/s"

    async def play(racer):
        for _ in range(5 * seconds):
            await asyncio.gather(racer.play(1), asyncio.sleep(0.2))

    racers = await duellists([node.port for node in nodes[:2]], PLAYERS)
    quiet = await meter(asyncio.sleep(seconds))
    busy = await meter(asyncio.gather(*map(play, racers)))
    await hub.aclose()
    for node in nodes:
        node.kill()
    return f"an idle node and all that Redis sends: {quiet} with no moves; {busy} with {5 * PLAYERS} a second"


async def four_nodes():
    with Services() as services, tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        print("Today,", await idle_nodes(services, shell))
        print(f"At {BASELINE},", await idle_nodes(services, shell, PYTHONPATH=unpack(BASELINE, Path(folder, "source"))))


async def two_nodes():
    single, _ = await measured_duels(PLAYERS, moves=MOVES)
    with Services() as services, tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        print("Today")
        on_a_node, duel = await measure(services, shell)
        print(BASELINE)
        _, baseline_duel = await measure(services, shell, PYTHONPATH=unpack(BASELINE, Path(folder, "source")))
    print(f"A duel costs PostgreSQL {duel / baseline_duel:.2f} times what it did at {BASELINE}.")
    print(f"A move costs a single server {single:.0f} µs, and a node {on_a_node / single:.2f} times that.")


if __name__ == "__main__":
    run_scenarios(two_nodes, four_nodes)
