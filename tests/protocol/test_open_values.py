"""Today's clients read a value that a later server adds. Requests take only the values that are known."""

import json
from pathlib import Path

import pytest
from jsonschema import ValidationError

from kabal_engine import BadFile, Refusal
from kabal_protocol import encode, read_message, read_request
from kabal_protocol.parts import Settings
from kabal_protocol.replay import read_replay
from kabal_protocol.schema import json_schema
from tests.support import wins
from tests.support.replays import SIGNER, replay_of
from tests.support.wire import check_against_schema, validator

NEW = "from-a-later-release"
TODAY = json_schema()["$defs"]
FIRST_RELEASE = Path(__file__).parents[1] / "released/1.0"
RELEASED = json.loads((FIRST_RELEASE / "protocol.schema.json").read_text(encoding="utf-8"))["$defs"]


def sample(schema, definitions, choose):
    """A value with every field filled in. Where there is a list of values, `choose` is given it."""
    if "$ref" in schema:
        return sample(definitions[schema["$ref"].rpartition("/")[2]], definitions, choose)
    if "anyOf" in schema:
        return sample(schema["anyOf"][0], definitions, choose)
    if "const" in schema:
        return schema["const"]
    if values := schema.get("enum") or schema.get("examples"):
        return choose(values)
    if "properties" in schema:
        return {name: sample(field, definitions, choose) for name, field in schema["properties"].items()}
    if schema["type"] == "array":
        return [sample(item, definitions, choose) for item in schema.get("prefixItems") or [schema["items"]]]
    return {"string": "AS", "integer": 2, "boolean": True, "object": {}}[schema["type"]]


def each(side, definitions):
    return [pytest.param(member, id=member["$ref"].rpartition("/")[2]) for member in definitions[side]["oneOf"]]


@pytest.mark.parametrize("member", each("Message", TODAY))
def test_a_message_with_an_unknown_value_in_every_list_is_read_whole(member):
    message = sample(member, TODAY, lambda _: NEW)
    validator("Message", message["type"]).validate(message)
    assert json.loads(encode(read_message(json.dumps(message)))) == message


@pytest.mark.parametrize("member", each("Message", RELEASED))
def test_the_tests_would_notice_such_a_value_sent_to_a_released_client(member):
    known, unknown = (sample(member, RELEASED, choose) for choose in (min, lambda _: NEW))
    check_against_schema(json.dumps(known))
    if unknown != known:
        with pytest.raises(ValidationError, match=NEW):
            check_against_schema(json.dumps(unknown))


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
