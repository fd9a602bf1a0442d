"""A real server under load, killed at seeded moments."""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support import known_server
from tests.support.crowd import ENV, Crowd
from tests.support.cup import cup_through_faults


def table(shell, name):
    with closing(sqlite3.connect(f"file:{shell.folder / 'data/kabal.sqlite3'}?mode=ro", uri=True)) as db:
        db.row_factory = sqlite3.Row
        return db.execute(f"SELECT * FROM {name}").fetchall()


async def kill_under_load(shell, kills, players):
    def serve(port):
        return asyncio.to_thread(shell.serve, port=port, program=known_server.COMMAND, **ENV)

    server = await serve(0)
    async with Crowd(seed=kills) as crowd:
        await crowd.gather(server.url, players)
        for _ in range(kills):
            await crowd.after_more_moves(crowd.chance.randrange(1, 100 * players))
            server.kill()
            await asyncio.to_thread(server.wait)
            for client in crowd.clients:
                await client.until(lambda client=client: not client.connection.connected)
            crowd.check_nothing_lost(table(shell, "journal"), table(shell, "logs"))
            server = await serve(server.port)
        await crowd.wind_down()
        crowd.check_nothing_lost(table(shell, "journal"), table(shell, "logs"))
        crowd.check_results(table(shell, "runs"))
    assert shell.json("admin", "rebuild", "--data", "data") == [{"ratings": 0, "entries": 0}]
    return crowd


async def test_no_answered_move_is_lost_and_everything_is_settled_once(shell):
    crowd = await kill_under_load(shell, kills=4, players=8)
    assert len(crowd.runs) >= 8
    assert any(run["interrupted"] for run in table(shell, "runs"))


async def test_a_tournament_starts_no_round_twice_and_scores_none_twice(shell):
    servers = [await asyncio.to_thread(shell.serve, program=known_server.COMMAND, **ENV)]

    async def kill_and_start_again():
        servers[-1].kill()
        await asyncio.to_thread(servers[-1].wait)
        servers.append(await asyncio.to_thread(shell.serve, port=servers[0].port, program=known_server.COMMAND, **ENV))

    await cup_through_faults(servers[0].url, kill_and_start_again, seed=1)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGTERM")
def test_sigterm_tells_clients_and_exits_cleanly_with_a_json_log(shell):
    server = shell.serve("--log-json", stderr=subprocess.PIPE)
    ada = shell.start("practice", "--deal", 1, "--name", 'Å"se', input=None)
    ada.stdin.write("deal table\n")
    ada.stdin.flush()
    assert any("Stock: 24" in line for line in ada.stdout)
    assert shell.run("admin", "backup", "copy", "--data", "data").returncode == 0
    server.terminate()
    assert any("[shutting_down]" in line for line in ada.stdout)
    assert server.wait() == 0
    assert [json.loads(line)["message"].split()[0] for line in server.stderr] == ["Serving,", "New", "Stopping"]

    shell.run("admin", "restore", "copy", "--data", "restored")
    shell.serve("--data", "restored", port=server.port)
    ada.stdin.write("resign\n")
    ada.stdin.close()
    assert "resigned" in ada.stdout.read()
