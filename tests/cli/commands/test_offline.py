import pytest

from tests.support import wins


def test_deal_takes_numbers_and_ranges(shell):
    deals = shell.json("deal", "åtterkabal", "ms1-ms2", "#9", "1,000")
    assert [deal["deal"] for deal in deals] == [1, 2, 9, 1000]
    assert (deals[0]["game"], deals[0]["cells"]) == ("eight-off", ["6S", "9C", "2H", "6H"])
    (deal,) = shell.json("deal", "easthaven", 1)
    assert (deal["columns"][0], len(deal["stock"])) == (["JD", "5H", "KH"], 31)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("deal spider 1", "no game called 'spider'"),
        ("deal easthaven 0", "runs from 1"),
        ("deal easthaven 1 5-3", "runs backwards"),
        ("deal easthaven 100,200", "The comma in '100,200'"),
        ("play easthaven --deal -1", "runs from 1"),
        ("race --deal 3", "go with --create"),
        ("serve --port 70000", "'port' should be less"),
    ],
)
def test_bad_usage_exits_with_2_and_names_the_cause(shell, arguments, cause):
    done = shell.run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_verify_gives_a_verdict_for_each_file(shell):
    record = wins.numbered("easthaven")
    (shell.folder / "won").write_text(str(record), encoding="utf-16")
    (shell.folder / "illegal").write_text("game: eight-off\ndeal: 1\nTC-c 7D-f")
    won, illegal, missing = shell.json("verify", "won", "illegal", "missing")
    assert won == {"file": "won", "valid": True, "won": True, "moves": len(record.moves), "foundation": 52}
    assert (illegal["valid"], illegal["at"], illegal["reason"]) == (
        False,
        2,
        "The foundation of diamonds starts with AD.",
    )
    assert "No such file" in missing["reason"]
    assert (shell.run("verify", "won").returncode, shell.run("verify", "won", "illegal").returncode) == (0, 1)


def test_rules_tell_the_games_apart(shell):
    assert "only a king" in shell.run("rules", "eight-off").stdout
    assert "takes any card" in shell.run("rules", "eight-off-easy").stdout
    assert "Advice" in shell.run("rules", "easthaven").stdout


def test_help_loads_nothing_heavy(shell):
    imported = shell.run("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in imported
    assert [name for name in ("textual", "pydantic", "kabal_server", "websockets") if name in imported] == []


def test_play_without_a_terminal_is_line_mode_and_resumes(shell):
    record = wins.numbered("easthaven")
    line = wins.line(record)
    assert "saved" in shell.run("play", "easthaven", "--deal", record.deal, input=" ".join(line[:9])).stdout
    assert f"with {len(line)} moves" in shell.run("play", "easthaven", input=" ".join(line[9:])).stdout


def test_the_shell_completes_commands_and_games(shell):
    def completed(words):
        return shell.run(
            _KABAL_COMPLETE="complete_bash", COMP_WORDS=words, COMP_CWORD=str(words.count(" "))
        ).stdout.split()

    assert completed("kabal ra") == ["race"]
    assert completed("kabal play ei") == ["eight-off", "eight-off-easy"]
