"""What people pipe and paste into the real command."""

import json

import pytest

from tests.support.processes import read_until

RECORD = "game: eight-off\ndeal: #1\nTC-c\n"


def saved(shell):
    games = json.loads((shell.folder / "home/games.json").read_text())["games"]
    return [(it["deal"], it["moves"]) for it in games]


def test_a_piped_record_is_played_from_its_own_opening_and_spares_a_saved_game(shell):
    shell.run("play", "eight-off", "--deal", "ms1", input="6d c")
    done = shell.run("play", "eight-off", input=f"```\n{RECORD}```\n")
    assert (done.returncode, done.stdout.count(", deal ")) == (0, 1)
    assert saved(shell) == [(1, "TC-c"), (1, "6D-c")]


def test_headings_that_come_late_still_choose_the_deal(shell):
    process = shell.start("play", "eight-off")
    read_until(process, "Type help")
    process.stdin.write(RECORD)
    process.stdin.close()
    assert (process.wait(), saved(shell)) == (0, [(1, "TC-c")])


@pytest.mark.parametrize(
    ("arguments", "piped", "cause"),
    [
        ("play easthaven", RECORD, "a game of eight-off, but this is easthaven"),
        ("play eight-off --deal 2", RECORD, "of deal 1, but this is deal 2"),
        ("play eight-off --deal 2", "deal: 1\n", "of deal 1, but this is deal 2"),
        ("play eight-off", "deal: one\nTC-c", "'one' is not a deal number"),
        ("play eight-off", f"seed: {'0' * 64}\nTC-c", "secret deal"),
        ("play eight-off", '{\n  "format": "kabal-replay"', "signed replay"),
        ("play eight-off", "Freecells: 2H - QD -\n", "This is a board"),
    ],
)
def test_piped_input_that_is_not_for_this_deal_is_an_error(shell, arguments, piped, cause):
    done = shell.run(*arguments.split(), input=piped)
    assert done.returncode == 1
    assert cause in done.stderr


def test_a_record_piped_to_a_server_chooses_the_practice_deal_and_spends_no_daily(shell):
    shell.serve()
    done = shell.run("practice", "--name", "ada", input=f"{RECORD}table\nresign")
    assert "Eight Off, deal 1." in done.stdout
    assert "Cells: 6S 9C 2H 6H TC" in done.stdout
    assert "this contest has a secret deal" in shell.run("daily", "eight-off", input=RECORD).stderr
    assert shell.run("daily", "--status").stdout.count("not played yet") == 3

    shell.run("replay", done.stdout.split("kabal replay ")[1].strip() + ".", "-o", "bare")
    text = (shell.folder / "bare").read_text()
    for name, pasted in [("fenced", f"```\n{text}```\n"), ("chat", f"Look:\n```json\n{text}```\nNice?")]:
        (shell.folder / name).write_text(pasted.replace("  ", "\u00a0\u00a0"), encoding="utf-8")
    verdicts = [{**it, "file": ""} for it in shell.json("verify", "bare", "fenced", "chat")]
    assert verdicts[0]["valid"]
    assert verdicts == [verdicts[0]] * 3


def test_codes_are_taken_from_links_and_the_wrong_kind_names_the_right_command(shell):
    url = shell.serve().url
    host = shell.start("race", "eight-off", "--create", "--deal", "#1", "--name", "ada", input="resign")
    room = read_until(host, r"--join (\w+)")[1]
    assert f"kabal race --join {room}" in shell.run("challenge", "--join", f'"{room}".', "--name", "bob").stderr
    guest = shell.run("race", "--join", f"{url}/#/room/{room}", "--name", "bob", input="resign", KABAL_SERVER="")
    assert "Standings" in guest.stdout

    made = shell.run("challenge", "eight-off", "--name", "ada", input="resign").stdout
    challenge = made.split("--join ")[1].split()[0]
    assert f"kabal challenge --join {challenge}" in shell.run("race", "--join", challenge, "--name", "bob").stderr


@pytest.mark.parametrize("command", [("leaderboard",), ("practice", "--name", "ada")])
def test_a_wrong_scheme_or_a_socks_proxy_is_explained(shell, command):
    server = shell.serve()
    assert f"Try {server.url} instead" in shell.run(*command, "--server", server.url.replace("http", "https")).stderr
    proxy = f"socks5://127.0.0.1:{server.port}"
    proxies = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "", "NO_PROXY": ""}
    assert "SOCKS proxy" in shell.run(*command, "--server", "kabal.invalid", **proxies).stderr
