import os
import socket

import pytest

from kabal_engine import GAMES
from tests.support import known_server, wins
from tests.support.processes import messages, read_until


def standings(process):
    result = next(message for message in messages(process) if message["type"] == "result")
    assert process.wait() == 0
    return [(it["rank"], it["name"], it["outcome"], it["moves"]) for it in result["standings"]]


@pytest.mark.parametrize("game", GAMES)
def test_two_processes_race_one_deal_to_the_end(shell, game):
    shell.serve(program=known_server.COMMAND)
    record = wins.numbered(game)
    ada = shell.start("race", game, "--create", "--deal", record.deal, "--name", "ada", "--json", input=str(record))
    code = read_until(ada, r'"code":"(\w+)"')[1]
    bob = shell.start("race", "--join", code, "--name", "bob", "--plain")
    read_until(bob, "ada won in")
    bob.stdin.write(f"{record.moves[0]} undo nonsense\n{' '.join(wins.line(record)).lower()}\n")
    bob.stdin.close()

    moves = len(record.moves)
    assert standings(ada) == [(1, "ada", "won", moves), (2, "bob", "won", moves + 2)]
    read_until(bob, "'nonsense' is not a move")
    read_until(bob, rf"2  bob +won +52 .* {moves + 2}$")
    assert bob.wait() == 0


def test_a_secret_deal_win_is_on_the_leaderboard_after_a_restart(shell):
    server = shell.serve(program=known_server.COMMAND)
    record = wins.secret("easthaven")[0]
    ada = shell.start("race", "easthaven", "--name", "Åse", "--json", input=str(record))
    bob = shell.start("race", "easthaven", "--name", "bob", "--json", input="deal resign")
    assert standings(ada) == standings(bob) == [(1, "Åse", "won", len(record.moves)), (2, "bob", "resigned", 1)]
    server.terminate()
    server.wait()

    shell.serve()
    (board,) = shell.json("leaderboard", "easthaven")
    assert [(it["rank"], it["name"], it["moves"]) for it in board["entries"]] == [(1, "Åse", len(record.moves))]
    assert "1  Åse" in shell.run("leaderboard").stdout


def test_the_token_is_remembered_privately_and_the_run_resumes(shell):
    shell.serve()
    first = shell.run("practice", "eight-off", "--deal", 1, "--name", "ada", input="10c c\r\n".encode("utf-16"))
    assert (first.returncode, "input ended" in first.stderr) == (1, True)
    again = shell.run("practice", "eight-off", input="resign")
    assert "Playing as ada" in again.stdout
    assert "Cells: 6S 9C 2H 6H TC" in again.stdout
    if os.name == "posix":
        assert (shell.folder / "home/accounts.json").stat().st_mode & 0o777 == 0o600


def test_failures_are_a_sentence_and_exit_with_1(shell):
    server = shell.serve()
    shell.run("practice", "--name", "ada", input="resign")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for arguments, env, code in [
            (["race", "--join", "NOPE"], {}, "unknown_room"),
            (["race", "--name", "ada"], {"KABAL_HOME": str(shell.folder / "other")}, "name_taken"),
            (["race"], {"KABAL_HOME": str(shell.folder / "other")}, "name_needed"),
            (["race", "--name", "x", "--server", f"127.0.0.1:{unused.getsockname()[1]}"], {}, "unreachable"),
            (["serve", "--port", server.port, "--data", "elsewhere"], {}, "port_in_use"),
            (["serve", "--port", 0, "--data", "data"], {}, "data_in_use"),
        ]:
            done = shell.run(*arguments, **env)
            assert (done.returncode, done.stderr.split()[-1]) == (1, f"[{code}]")


def test_a_damaged_token_file_is_left_alone(shell):
    path = shell.folder / "home/accounts.json"
    path.parent.mkdir()
    path.write_text("{oops")
    assert "accounts.json is damaged" in shell.run("race", "--name", "ada").stderr
    assert path.read_text() == "{oops"
