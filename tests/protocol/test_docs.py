import json
import re

import pytest
from jsonschema import Draft202012Validator

from kabal_protocol import ERRORS
from scripts.generate import ROOT, generated_files
from tests.support.wire import validator


def test_generated_files_are_up_to_date():
    stale = [path.name for path, text in generated_files().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run scripts/generate.py"


def test_the_schema_is_a_valid_one():
    schema = json.loads((ROOT / "docs/protocol.schema.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    assert Draft202012Validator(schema).is_valid({"type": "queue", "game": "easthaven"})
    assert not Draft202012Validator(schema).is_valid({"game": "easthaven"})


def test_the_error_codes_listed_are_those_that_the_server_uses():
    only_for_operators = {"bad_data_folder", "bad_database", "bad_redis", "bad_settings"}
    only_for_operators |= {"cannot_listen", "cannot_save", "data_in_use", "newer_database", "port_in_use"}
    paths = [*(ROOT / "server").rglob("*.py"), ROOT / "protocol/kabal_protocol/codec.py"]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    raised = (
        r'(?:Refusal|BadRequest|__init__|dismiss|error)\(\s*(?:\d+,\s*)?"([a-z_]+)",|(?:: Final = |code=)"([a-z_]+)", '
    )
    used = {one or other for one, other in re.findall(raised, source)}
    used |= set(re.findall(r'(?<!Sentence)\.of\(\s*"([a-z_]+)', source))
    assert used | {"unknown_game", "malformed_move", "illegal_move"} == set(ERRORS) | only_for_operators


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda it: it.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def matches(example, actual):
    if isinstance(example, dict):
        return all(name in actual and matches(value, actual[name]) for name, value in example.items())
    if isinstance(example, list):
        return ("…" in example or len(example) == len(actual)) and all(map(matches, example, actual))
    return example in ("…", actual)


async def test_the_conversation_on_the_protocol_page_is_what_happens(world):
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8").partition("## Requests and answers")[0]
    opening, race, ending = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    ada, bob = await world.wire(), await world.player("bob")

    async def follow(block):
        for line in block.splitlines():
            example = json.loads(line[1:])
            if line[0] == "→":
                validator("Request", example["type"]).validate(example)
                await ada.send(**example | ({"run": ada.run["run"]} if "run" in example else {}))
                continue
            if example["type"] == "run":
                await world.wait(3)
            actual = await ada.get(example["type"])
            assert matches(example, actual), actual

    await follow(opening)
    await bob.ask("join_room", code=ada.heard[-1]["code"])
    await bob.ask("ready")
    await follow(race)
    await bob.ask("leave")
    await follow(ending)
