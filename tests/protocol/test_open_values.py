"""Today's clients read a value that a later server adds. Requests take only the values that are known."""

import json

import pytest

from kabal_engine import BadFile, Refusal
from kabal_protocol import encode, read_message, read_request
from kabal_protocol.parts import Settings
from kabal_protocol.replay import read_replay
from kabal_protocol.schema import json_schema
from tests.support import wins
from tests.support.replays import SIGNER, replay_of
from tests.support.wire import validator

NEW = "from-a-later-release"
TODAY = json_schema()["$defs"]


def sample(schema):
    """A value with every field filled in, and a new value wherever there is a list of them."""
    if "$ref" in schema:
        return sample(TODAY[schema["$ref"].rpartition("/")[2]])
    if "anyOf" in schema:
        return sample(schema["anyOf"][0])
    if "const" in schema:
        return schema["const"]
    if schema.get("enum") or schema.get("examples"):
        return NEW
    if "properties" in schema:
        return {name: sample(field) for name, field in schema["properties"].items()}
    if schema["type"] == "array":
        return [sample(item) for item in schema.get("prefixItems") or [schema["items"]]]
    return {"string": "AS", "integer": 2, "boolean": True, "object": {}}[schema["type"]]


@pytest.mark.parametrize("member", TODAY["Message"]["oneOf"], ids=lambda it: it["$ref"].rpartition("/")[2])
def test_a_message_with_an_unknown_value_in_every_list_is_read_whole(member):
    message = sample(member)
    validator("Message", message["type"]).validate(message)
    assert json.loads(encode(read_message(json.dumps(message)))) == message


@pytest.mark.parametrize(
    "request_",
    [
        {"type": "practice", "game": "easthaven", "undo": NEW},
        {"type": "create_room", "game": "easthaven", "undo": NEW},
        {"type": "create_room", "game": "easthaven", "deal": NEW},
        {"type": "race_bot", "game": "easthaven", "level": NEW},
        {"type": "leaderboard", "game": "easthaven", "board": NEW},
        {"type": "code", "purpose": NEW},
    ],
    ids=lambda it: f"{it['type']}.{list(it)[-1]}",
)
def test_a_request_with_an_unknown_value_is_refused(request_):
    with pytest.raises(Refusal, match=list(request_)[-1]):
        read_request(json.dumps(request_))


def test_an_unknown_undo_rule_is_left_to_the_server():
    assert [Settings(undo=undo).engine_undo for undo in ("off", "no-peek", NEW)] == ["off", "no-peek", "free"]


def test_a_replay_of_an_unknown_kind_is_checked_but_one_with_an_unknown_rule_is_not_guessed_at():
    record = wins.secret("easthaven")[0]
    replay, key = read_replay(SIGNER.sign(replay_of(record, kind=NEW)))
    assert (replay.kind, key, replay.check(replay.played()).won) == (NEW, SIGNER.key, True)

    replay, _ = read_replay(SIGNER.sign(replay_of(record, settings=Settings(undo=NEW))))
    with pytest.raises(BadFile, match="Upgrade kabal"):
        replay.played()
