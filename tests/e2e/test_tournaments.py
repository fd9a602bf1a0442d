"""`kabal tournament`, in processes of its own."""

import csv
import json

from tests.support import known_server, wins
from tests.support.processes import messages, read_until


def test_an_evening_from_the_shell(shell):
    shell.serve(program=known_server.COMMAND)
    won = wins.numbered("eight-off")

    def olga(*arguments):
        return shell.run("tournament", *arguments, "--name", "olga")

    options = ("--game", "eight-off", "--deals", f"{won.deal},{won.deal}", "--door", "approval", "--name", "olga")
    (made,) = shell.json("tournament", "create", "Fredag \x1b", *options)
    assert made["code"] == "bad_name"
    (made,) = shell.json("tournament", "create", "Fredag", *options)
    code, link = made["code"], f"{shell.env['KABAL_SERVER']}/j/{made['join_code']}"
    assert link in (invitation := olga("invite", code).stdout)
    assert "▄▄▄▄▄" in invitation

    feed = shell.start("tournament", "results", "--follow", "--json")
    watcher = shell.start("tournament", "watch", code)
    record = f"game: eight-off\ndeal: {won.deal}\n{' '.join(wins.line(won))}\n"
    winner = shell.start("tournament", "join", link, "--name", "=SUM(A1)", "--json", input=record * 2)
    loser = shell.start("tournament", "join", link, "--name", "Åse", input="resign\nresign\n")
    read_until(winner, '"waiting_for":"approval"')
    read_until(loser, "An organiser has to admit you")
    assert "not_organiser" in shell.run("tournament", "admit", code, "Åse", "--name", "Åse").stderr
    for name in ("=SUM(A1)", "Åse"):
        assert f"olga admitted {name}." in olga("admit", code, name).stdout
    assert "olga started round 1." in olga("start", code).stdout
    read_until(loser, "Waiting for the organiser to start round 2")
    assert "changed these settings: timed." in olga("set", code, "--break", 0).stdout
    assert [it["fair"] for it in messages(winner) if it["type"] == "deal_checked"] == [True, True]
    assert winner.wait() == loser.wait() == 0
    read_until(watcher, r"Won by =SUM\(A1\)")
    assert json.loads(feed.stdout.readline())["code"] == code

    (runs,) = shell.json("tournament", "show", code, "--round", 2)
    assert "Reason: Late" in olga("strike", code, runs["runs"][0]["run"], "--reason", "Late").stdout
    assert json.loads(feed.stdout.readline())["number"] == 2
    assert shell.run("tournament", "export", code, "-o", "table.csv").returncode == 0
    rows = csv.DictReader((shell.folder / "table.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["name"] for row in rows] == ["'=SUM(A1)", "Åse"]
    assert "rank 2" in shell.run("profile", "Åse").stdout

    audit = shell.run("tournament", "audit", code)
    assert (audit.returncode, "4 replays and 5 rulings" in audit.stdout) == (0, True)
    audit = shell.run("tournament", "audit", code, "--key", "0" * 64)
    assert (audit.returncode, "DOES NOT PASS" in audit.stdout) == (1, True)


def test_the_demo_plays_a_cup_that_passes_its_audit(shell):
    *news, audit = shell.json("demo", "--tournament")
    final = next(it for it in reversed(news) if it["type"] == "tournament")
    assert (final["state"], final["bracket"][-1]["winner"]) == ("finished", final["standings"][0]["player"])
    assert (audit["agrees"], audit["runs"] >= 14) == (True, True)
