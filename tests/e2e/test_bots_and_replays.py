import sys
from pathlib import Path

from kabal_engine import GAMES, Position, Record, parse_move, play_back
from tests.support import wins
from tests.support.processes import read_until
from tests.support.replays import SIGNER, replay_of

ROOT = Path(__file__).parents[2]


def test_a_plain_server_has_a_bot_to_race_and_the_replay_checks_offline(shell):
    server = shell.serve()
    heard = {it["type"]: it for it in shell.json("race", "--vs-bot", "eight-off", "--name", "ada", input="resign")}
    robot, ada = heard["result"]["standings"]
    assert (robot["bot"], robot["outcome"], ada["name"], heard["deal_checked"]["fair"]) == (True, "won", "ada", True)
    assert shell.json("leaderboard", "eight-off")[0]["entries"] == []

    (saved,) = shell.json("replay", robot["run"])
    server.kill()
    (verdict,) = shell.json("verify", saved["file"], "--key", saved["key"])
    assert (verdict["valid"], verdict["won"], verdict["moves"]) == (True, True, robot["moves"])
    assert shell.run("verify", saved["file"], "--key", "0" * 64).returncode == 1
    assert "Longest pauses" in shell.run("review", saved["file"]).stdout


def test_a_bot_races_a_house_bot_onto_the_ladder(shell):
    shell.serve()
    played = shell.run("bot", "eight-off", "--vs-bot", "easy", "--races", 2, "--speed", 1000, "--name", "robot").stdout
    (ladder,) = shell.json("ladder", "eight-off")
    (entry,) = ladder["entries"]
    assert played.count("robot is now rated") == 2
    assert f"robot is now rated {entry['rating']}?" in played
    assert "easy house bot    1200" in shell.run("ladder", "eight-off").stdout


def test_the_bot_in_the_docs_races_the_bundled_one(shell):
    example = ROOT / "examples/bot.py"
    assert example.read_text(encoding="utf-8") in (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    server = shell.serve()
    bundled = shell.start("bot", "easthaven", "--races", 1, "--speed", 1000)
    greedy = shell.start(server.url, "easthaven", program=[sys.executable, example])
    read_until(greedy, r"^[12] greedy-")
    read_until(bundled, r"^[12]  medium-\d+ \[bot\]")
    assert greedy.wait() == bundled.wait() == 0


def test_demo_shows_a_whole_race(shell):
    result = next(message for message in shell.json("demo") if message["type"] == "result")
    assert sorted(it["name"] for it in result["standings"]) == ["easy", "hard", "medium"]
    assert result["standings"][0]["outcome"] == "won"


def test_solve(shell):
    won, lost = shell.json("solve", "eight-off", 1, 465)
    assert play_back(Position.start(GAMES["eight-off"], 1), map(parse_move, won["moves"])).last.table.won
    assert lost == {"deal": 465, "verdict": "unwinnable", "moves": []}
    assert shell.json("solve", "easthaven", 1, "--positions", 2)[0]["verdict"] == "unknown"
    for fair in shell.json("solve", "easthaven", "1-3", "--fair"):
        playback = play_back(Position.start(GAMES["easthaven"], fair["deal"], "off"), map(parse_move, fair["moves"]))
        assert (playback.refusal, fair["verdict"]) == (None, "won" if playback.last.table.won else "lost")


def test_review_of_a_lost_game(shell):
    won = wins.numbered("easthaven")
    thrown = Record(won.game, won.deal, (parse_move("deal"),) * 5)
    (shell.folder / "lost.json").write_text(SIGNER.sign(replay_of(thrown)))
    (report,) = shell.json("review", "lost.json")
    chance = report["last_chance"]
    assert (report["won"], report["solver_verdict"], chance["played"]) == (False, "won", "deal")
    line = [*thrown.moves[: chance["after"]], *map(parse_move, chance["line"])]
    assert play_back(Position.start(won.game, won.deal), line).last.table.won
