import json
import re
import shutil
import signal
import sys
from textwrap import dedent

import pytest

from kabal_cli.analysis.compare.entrants import HOUSE_LEVELS
from kabal_client.bot import SKILLS
from kabal_engine import GAMES, Position, parse_move, play_back
from scripts.generate import ROOT

BOTS = """
    import gc, os, sys, time
    from kabal_engine import UNKNOWN, Table

    def choose(position):
        print("thinking aloud")
        return "Deal" if position.table.stock else None

    def raises(position):
        return 1 / 0

    def exits(position):
        sys.exit(3)

    def dies(position):
        os._exit(7)

    def reads(position):
        return input()

    def spins(position):
        while True:
            pass

    def cheats(position):
        return "KH-f"

    def babbles(position):
        return 42

    def dithers(position):
        return ["deal", "undo"]

    def floods(position):
        return ["deal"] * 200_000

    def looks_around(position):
        for table in (it for it in gc.get_objects() if isinstance(it, Table)):
            assert set(table.stock) <= {UNKNOWN}
            assert all(set(column[:hidden]) <= {UNKNOWN} for column, hidden in zip(table.columns, table.hidden))
        assert position.table in gc.get_objects() and position.opening in gc.get_objects()
        return choose(position)

    class Forgetful:
        dealt = False

        def choose(self, position):
            dealt, self.dealt = self.dealt, True
            return None if dealt else "deal"
"""


@pytest.fixture
def compare(shell):
    (shell.folder / "bots.py").write_text(dedent(BOTS))

    def run(*arguments):
        *games, summary = shell.json("compare", *arguments)
        return games, summary

    return run


def test_the_house_bots_are_the_librarys():
    assert tuple(SKILLS) == HOUSE_LEVELS


def test_every_bot_gets_the_same_deals_and_its_games_can_be_checked(compare):
    games, summary = compare("easthaven", "bots.py", "Medium", "--deals", 8, "--seed", 1)
    assert [game["deal"] for game in games[::2]] == [game["deal"] for game in games[1::2]]
    assert len({game["deal"] for game in games}) == summary["deals"] == 8
    for game in games:
        end = play_back(Position.start(GAMES["easthaven"], game["deal"]), list(map(parse_move, game["moves"]))).last
        assert end.table.won == (game["outcome"] == "won")
    dealer, medium = summary["bots"]
    assert (dealer["outcomes"], dealer["interval"][0]) == ({"resigned": 8}, 0)
    assert medium["interval"][0] < medium["rate"] == medium["won"] / 8 < medium["interval"][1]
    assert [(it["only_first"], it["only_second"]) for it in summary["differences"]] == [(0, medium["won"])]


def test_the_seed_that_it_prints_gives_the_same_deals_again(compare):
    (first,), summary = compare("easthaven", "bots.py", "--no-house", "--deals", 1)
    (other,), _ = compare("easthaven", "bots.py", "--no-house", "--deals", 1)
    (again,), _ = compare("easthaven", "bots.py", "--no-house", "--deals", 1, "--seed", summary["seed"])
    assert first["deal"] == again["deal"] != other["deal"]


def test_a_difference_needs_enough_deals(compare):
    verdicts = [compare("eight-off-easy", "bots.py", "--numbered", deals)[1]["differences"] for deals in ("1-5", "1-6")]
    assert [found["better"] for (found,) in verdicts] == [None, "hard"]


def test_no_hidden_card_is_anywhere_in_a_bots_process(compare):
    (game,), _ = compare("easthaven", "bots.py:looks_around", "--no-house", "--deals", 1)
    assert (game["outcome"], game["fault"], game["moves"]) == ("resigned", "", ["deal"] * 5)


def test_a_class_is_made_anew_for_each_deal(compare):
    games, _ = compare("easthaven", "bots.py:Forgetful", "--no-house", "--deals", 2)
    assert [game["moves"] for game in games] == [["deal"], ["deal"]]


@pytest.mark.parametrize(
    ("bot", "flags", "outcome", "fault"),
    [
        ("raises", [], "crashed", "ZeroDivisionError: division by zero (bots.py, line 10)"),
        ("exits", [], "crashed", "SystemExit: 3"),
        ("dies", [], "crashed", "ended with status 7"),
        ("reads", [], "crashed", "EOFError"),
        ("floods", [], "crashed", "far too long"),
        ("spins", ["--seconds", 0.1], "timed_out", ""),
        ("cheats", [], "illegal_move", "KH-f: "),
        ("babbles", [], "illegal_move", "'42' is not a move"),
        ("dithers", [], "illegal_move", "Undo and restart are turned off"),
        ("dithers", ["--undo", "free", "--max-moves", 9], "too_many_moves", ""),
    ],
)
def test_a_fault_loses_that_deal_and_the_bot_plays_the_next(compare, bot, flags, outcome, fault):
    games, summary = compare("easthaven", f"bots.py:{bot}", "--no-house", "--numbered", "1-2", *flags)
    assert summary["bots"][0]["outcomes"] == {outcome: 2}
    assert all(fault in game["fault"] for game in games)


def test_the_report_tells_of_the_first_fault(shell, compare):
    done = shell.run("compare", "easthaven", "bots.py:raises", "bots.py", "--no-house", "--numbered", "4-5")
    assert "bots.py:raises crashed in 2 deals.\n  First in deal 4, after 0 moves.\n  ZeroDivisionError" in done.stdout
    assert "Could be chance" in done.stdout
    assert (done.returncode, "thinking aloud" in done.stdout, "thinking aloud" in done.stderr) == (0, False, True)


@pytest.mark.parametrize(
    ("source", "bot", "cause"),
    [
        ("def choose(:", "mine.py", "SyntaxError"),
        ("import no_such_module", "mine.py", "No module named 'no_such_module' (mine.py, line 1)"),
        ("", "mine.py", "needs a function choose(position)"),
        ("class Bot: pass", "mine.py", "The class Bot needs a method"),
        ("", "mine.py:best", "no function or class called best"),
    ],
)
def test_a_bot_that_cannot_load_stops_the_comparison(shell, source, bot, cause):
    (shell.folder / "mine.py").write_text(source)
    done = shell.run("compare", "easthaven", bot)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"), [("expert", "no file 'expert'"), ("easy --numbered 1-3 --deals 3", "does not go with")]
)
def test_bad_usage(shell, arguments, cause):
    done = shell.run("compare", "easthaven", *arguments.split())
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_bot_imports_the_files_beside_it(shell, compare):
    (shell.folder / "my bots").mkdir()
    (shell.folder / "my bots/opening.py").write_text("MOVE = 'deal'")
    source = "from opening import MOVE\r\ndef choose(position): return None if position.trail else MOVE  # ♠\r\n"
    (shell.folder / "my bots/mine.py").write_text(source, encoding="utf-8-sig")
    (game,), _ = compare("easthaven", "my bots/mine.py", "--no-house", "--deals", 1)
    assert game["moves"] == ["deal"]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal")
def test_ctrl_c_reports_on_the_deals_played(shell):
    process = shell.start("compare", "easthaven", "easy", "--deals", 1_000_000, "--json")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    summary = json.loads(process.stdout.readlines()[-1])
    assert (process.wait(), summary["type"]) == (130, "summary")
    assert 0 < summary["deals"] < 1_000_000


def test_the_example_on_the_bots_page_prints_what_is_shown(shell):
    page = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    assert f"```py\n{(ROOT / 'examples/greedy.py').read_text(encoding='utf-8')}```" in page
    command, shown = re.search(r"```console\n\$ kabal (compare .*?)\n(.*?)```", page, re.DOTALL).groups()
    shutil.copytree(ROOT / "examples", shell.folder / "examples")
    times = re.compile(r"\d+\.\d\d s")
    assert times.sub("", shell.run(*command.split()).stdout) == times.sub("", shown)
