import copy
import json

import pytest

from kabal_cli.analysis.verify import check_file
from kabal_protocol.parts import Settings
from kabal_protocol.replay import Signer
from kabal_server.moderation.actions import Order
from tests.support import wins
from tests.support.moderation import beat, operator
from tests.support.replays import SIGNER, replay_of

RECORD = wins.secret("easthaven")[0]
TEXT = SIGNER.sign(replay_of(RECORD))


@pytest.fixture
def verdict(tmp_path):
    def verdict(content, key=None):
        path = tmp_path / "replay.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return check_file(path, key)

    return verdict


@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-8-sig"),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True, ensure_ascii=False),
    ],
    ids=range(5),
)
def test_layout_and_encoding_do_not_matter(verdict, saved):
    found = verdict(saved)
    assert (found.valid, found.won, found.player, found.key) == (True, True, "Åse", SIGNER.key)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f"// My best game\n{TEXT}", "has no comments. Take out '// My best game'."),
        (f"/* Mine */\r\n{TEXT}".encode("utf-8-sig"), "has no comments. Take out '/* Mine */'."),
        (f"# Mine\n{TEXT}", "has no comments. Take out '# Mine'."),
        (TEXT.replace('"version": 1,', '"version": 1, // new'), "has no comments. Take out '// new'."),
        (f"{TEXT}// The end", "has no comments. Take out '// The end'."),
        (f"Look: my game\n\n{TEXT}", "Take out the text above it, from 'Look: my game'."),
        (TEXT.replace('"version": 1', '"version": "1"'), """the bare number 1, but it is '"1"'."""),
        (TEXT.replace('"version": 1', '"version": true'), "the bare number 1, but it is 'true'."),
        (TEXT.replace('"version": 1,', ""), "the bare number 1, but it is 'null'."),
        (TEXT.replace('"version": 1', '"version": 2'), "Upgrade kabal to read a later one."),
        (f"// My best game\n{RECORD}", "Line 1: In a game record, a comment begins with #."),
        ("\n", "The file is empty."),
    ],
    ids=range(12),
)
def test_a_file_that_was_edited_is_refused_for_its_real_cause(verdict, saved, cause):
    assert verdict(saved).reason.endswith(cause)


async def test_the_replay_of_a_struck_run_says_so_but_not_why(world, verdict):
    ada, bob = await world.players("ada", "bob")
    run = await beat(world, ada, bob)
    await operator(world).do(Order("strike", "Used a solver.", run=run))
    text = json.dumps((await world.get(f"/api/replays/{run}"))[1])
    assert (verdict(text).valid, verdict(text).status, "solver" in text) == (True, "struck", False)
    assert "This run has been struck." in str(verdict(text))


def paths_to_values(value, path=()):
    if not isinstance(value, dict | list):
        yield path
        return
    for step in value if isinstance(value, dict) else range(len(value)):
        yield from paths_to_values(value[step], (*path, step))


def test_changing_any_value_fails(verdict):
    fields = json.loads(TEXT)
    for *parents, last in paths_to_values(fields):
        holder = changed = copy.deepcopy(fields)
        for step in parents:
            holder = holder[step]
        old = holder[last]
        holder[last] = old[:-1] + "10"[old[-1] == "1"] if isinstance(old, str) else (old or 0) + 1
        assert not verdict(json.dumps(changed)).valid, (*parents, last)


def test_adding_or_repeating_a_field_fails(verdict):
    assert verdict(TEXT.replace("{", '{"champion": true,', 1)).code == "bad_signature"
    assert "repeated" in verdict(TEXT.replace("{", '{"ms": 1,', 1)).reason


def test_a_key_can_be_pinned(verdict):
    forged = Signer(b"x" * 32).sign(replay_of(RECORD))
    assert verdict(forged).valid
    assert verdict(forged, SIGNER.key).code == "wrong_key"
    assert verdict(str(RECORD), SIGNER.key).reason == "It is not signed."
    assert verdict(TEXT, SIGNER.key).valid


@pytest.mark.parametrize(
    ("lie", "code"),
    [
        ({"commitment": "0" * 64}, "bad_commitment"),
        ({"deal": 7}, "bad_deal"),
        ({"ms": 1000}, "false_result"),
        ({"ms": 800_000}, "false_result"),
        ({"outcome": "resigned"}, "false_result"),
        ({"foundation_ms": 5}, "false_result"),
        ({"moves": replay_of(RECORD).moves[:-1]}, "false_result"),
        ({"moves": [(move, -ms) for move, ms in replay_of(RECORD).moves]}, "false_result"),
        ({"moves": [("deal", 1), ("undo", 2)], "settings": Settings(undo="off")}, "illegal_move"),
    ],
)
def test_a_signature_does_not_make_a_lie_true(verdict, lie, code):
    assert verdict(SIGNER.sign(replay_of(RECORD, **lie))).code == code


async def test_a_server_publishes_a_replay_once_its_contest_has_closed(world, verdict):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob, game="easthaven")
    await world.win(ada)
    _, published = await world.get("/api/key")
    status, refusal = await world.get(f"/api/replays/{ada.run['run']}")
    assert (status, refusal["code"]) == (403, "still_open")
    assert (await world.get("/api/replays/nothing"))[0] == 404

    await bob.resign()
    await world.restart()
    for player, won in ((ada, True), (bob, False)):
        found = verdict(json.dumps((await world.get(f"/api/replays/{player.run['run']}"))[1]), published["key"])
        assert (found.valid, found.won, found.ms) == (True, won, 100_000)


def test_a_trailing_comma_is_named(verdict):
    assert "comma" in verdict(TEXT.replace("\n}", ",\n}")).reason
