"""What earlier releases stored, said and offered, this one must still accept."""

import asyncio
import gzip
import json

import pytest

from kabal_cli.analysis.verify import check_file
from kabal_cli.play.offline_game import OfflineGame
from kabal_cli.storage.commitments import DiskLocker
from kabal_cli.storage.preferences import Preferences
from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_engine import GAMES
from kabal_protocol import read_message
from tests.released.conversation import play_again
from tests.released.full_site import reopen
from tests.released.names import command_names, library_names
from tests.support.busy_site import SETTINGS
from tests.support.clock import FakeClock
from tests.support.wire import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda it: it.name)
def release(request):
    return request.param


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def holds(old, new):
    if isinstance(old, dict):
        return all(name in new and holds(value, new[name]) for name, value in old.items())
    return len(old) == len(new) and all(map(holds, old, new)) if isinstance(old, list) else old == new


def without_sentences(value):
    """Which a later release may word otherwise."""
    if isinstance(value, dict):
        return {name: without_sentences(it) for name, it in value.items() if name not in ("message", "sentence")}
    return list(map(without_sentences, value)) if isinstance(value, list) else value


def test_its_replay_and_its_game_record(release):
    replay = check_file(release / "replay.json", read(release / "http.json")["/api/key"]["key"])
    assert (replay.valid, replay.won, replay.player) == (True, True, "Åse")
    assert check_file(release / "record.txt").won


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda it: it.name)  # Only the data of the first is kept.
async def test_its_conversation(release, world):
    steps = [json.loads(line) for line in (release / "conversation.jsonl").read_text(encoding="utf-8").splitlines()]
    await play_again(world, steps)
    assert all(read_message(json.dumps(it)) for step in steps for heard in step["heard"].values() for it in heard)


async def test_its_database_and_its_clients_files(release, world, shell, monkeypatch, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/kabal.sqlite3").write_bytes(gzip.decompress((release / "kabal.sqlite3.gz").read_bytes()))
    await world.stop()
    world.clock = FakeClock("2030-03-15T13:00")
    await world.start(data=tmp_path / "old")
    for path, answer in read(release / "http.json").items():
        assert holds(answer, (await world.get(path))[1]), path

    (old_address,) = read(release / "home/accounts.json")["servers"]
    (tmp_path / "home").mkdir()
    for file in (release / "home").iterdir():
        (tmp_path / "home" / file.name).write_bytes(file.read_bytes().replace(old_address.encode(), world.url.encode()))
    resumed = await asyncio.to_thread(shell.run, "daily", "easthaven", "--server", world.url, input="resign")
    stock = 17 if (release / "home/memories.json").exists() else 24  # It holds a deal that was never sent.
    assert ("Playing as cy" in resumed.stdout, f"Stock: {stock}" in resumed.stdout) == (True, True), resumed.stdout
    await world.wait(86400)
    checked = await asyncio.to_thread(shell.run, "practice", "--deal", 1, "--server", world.url)
    assert "The deal was fair" in checked.stdout
    assert shell.json("admin", "rebuild", "--data", "old") == [{"ratings": 0, "entries": 0}]

    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    assert (OfflineGame.open(GAMES["easthaven"], None).seq, Preferences.load().four_colour) == (1, True)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda it: it.name)  # The first kept one account's only.
@pytest.mark.parametrize("tampered", [False, True], ids=["whole", "with-other-cards"])
def test_the_evidence_of_two_accounts_on_one_computer(release, monkeypatch, tmp_path, tampered):
    frozen = read(release / "shared_computer.json")
    result = read_message(json.dumps(frozen["result"]))
    ((server, contests),) = frozen["commitments"]["servers"].items()
    if tampered:  # Only a client that reads the second account's moves can notice.
        (moves,) = contests[result.contest]["other_runs"].values()
        moves[1]["shown"].reverse()
    (tmp_path / "commitments.json").write_text(json.dumps(frozen["commitments"]))
    monkeypatch.setenv("KABAL_HOME", str(tmp_path))
    fault = DiskLocker(server).take(result.contest).fault(result)
    assert fault == ("the revealed deal does not give the cards that move 2 showed" if tampered else None)


@pytest.mark.settings(**SETTINGS)
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda it: it.name)  # The first had none of these.
async def test_its_clubs_tournaments_and_moderation(release, world, tmp_path):
    site = read(release / "site.json")
    moderator = await reopen(world, release, site, tmp_path / "old")
    for query, answer in site["answers"]:
        assert holds(without_sentences(answer), await moderator.ask(**query, id=0)), query
    (finished,) = (it["code"] for _, it in site["answers"] if it["type"] == "tournament" and it["state"] == "finished")
    assert (await audit_tournament(Api(world.url), finished)).faults == []


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda it: it.name)
def test_its_public_names_commands_and_flags(release):
    libraries, commands = library_names(), command_names()
    for name, parameters in read(release / "names.json").items():
        if name in commands:
            assert set(parameters) <= set(commands[name]), name
        else:
            assert libraries[name][: len(parameters)] == parameters, name
