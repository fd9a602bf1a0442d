"""examples/client.mjs, which is written from the protocol pages alone, against a real server."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support import known_server, optional, wins
from tests.support.processes import read_until

CLIENT = Path(__file__).parents[2] / "examples" / "client.mjs"
CHECKED = "The seed gives the commitment and the opening."


@pytest.fixture
def node():
    node = optional.program("node")
    for command in [node], [node, "--experimental-websocket"]:
        if subprocess.run([*command, "-e", "WebSocket"], capture_output=True, check=False).returncode == 0:
            return [*command, CLIENT]
    return optional.require(None, "A node with WebSocket")


def start_race(shell, node, game):
    server = shell.serve(program=known_server.COMMAND)
    rival = shell.start("race", game, "--create", "--grace", 0, "--name", "ada", "--json")
    code = json.loads(read_until(rival, r'.*"type": ?"room".*')[0])["code"]
    client = shell.start(server.url, "js", code, program=node, stderr=subprocess.STDOUT)
    return server, rival, client


@pytest.mark.parametrize("game", ["easthaven", "eight-off"])
def test_wins_a_race_across_a_killed_server(shell, node, game):
    line = wins.line(wins.secret(game)[0])
    server, rival, client = start_race(shell, node, game)
    print(*line[:20], file=client.stdin, flush=True)
    read_until(rival, r'"moves": ?20\b')

    server.kill()
    server.wait()
    print(*line[20:], file=client.stdin)
    client.stdin.close()
    shell.serve(port=server.port, program=known_server.COMMAND)

    *_, first, second, check = client.stdout.read().splitlines()
    assert first.startswith(f"1. js (bot): won, 52 home, {len(line)} moves, ")
    assert second.startswith("2. ada: timeout, ")
    assert (check, client.wait()) == (CHECKED, 0)


@pytest.mark.parametrize("moves", ["deal", "deal KH-f deal"])
def test_resigns_when_its_moves_run_out_or_one_is_refused(shell, node, moves):
    _, rival, client = start_race(shell, node, "easthaven")
    client.stdin.write(moves)
    client.stdin.close()
    read_until(rival, r'"outcome": ?"resigned"')
    print("resign", file=rival.stdin, flush=True)
    rival.stdin.close()

    output = client.stdout.read()
    assert "js (bot): resigned, 0 home, 1 moves, " in output
    assert ("Move 2: " in output) == ("KH-f" in moves)
    assert (output.splitlines()[-1], client.wait()) == (CHECKED, 0)
