"""The catalogues of sentences, held against the source that uses them."""

import ast
import json
import pickle
import re
import subprocess
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

from kabal_engine import BadDeal, BadFile, BadGame, IllegalMove, MalformedMove, Refusal, UnknownGame, read_record
from kabal_engine.wording import names_in
from kabal_protocol import encode, read_message, read_request
from kabal_protocol.codec import BadRequest
from kabal_protocol.messages import Error
from kabal_protocol.moderation.parts import NoticeKind
from kabal_protocol.tournaments.parts import Effect
from scripts.translation.sources import keyed
from tests.support.optional import program

ROOT = Path(__file__).parents[2]
CATALOGUED = [
    "protocol",
    "server",
    "clients/kabal_cli",
    "clients/kabal_client",
]
"""The folders in which every refusal must come from the catalogue."""
FIXED_CODES = {
    cls.__name__: cls("").code for cls in (BadDeal, BadFile, BadGame, IllegalMove, MalformedMove, UnknownGame)
}
ENTRIES = [it for it in keyed() if it.file.endswith(".py")]
SENTENCES = {it.context: it.english for it in ENTRIES}
BELOW = {
    "kabal_engine": [],
    "kabal_protocol": ["kabal_engine"],
    "kabal_server": ["kabal_engine", "kabal_protocol"],
    "kabal_client": ["kabal_engine", "kabal_protocol"],
    "kabal_cli": ["kabal_engine", "kabal_protocol", "kabal_client"],
}
"""The packages whose sentences each may use beside its own."""


@cache
def nodes(kind):
    paths = [path for folder in ("protocol", "server", "clients") for path in (ROOT / folder).rglob("*.py")]
    trees = {path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8")) for path in paths}
    return [(path, node) for path, tree in trees.items() for node in ast.walk(tree) if isinstance(node, kind)]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


@cache
def family(name="Refusal"):
    children = [node.name for _, node in nodes(ast.ClassDef) if name in map(name_of, node.bases)]
    return {name}.union(*map(family, children))


def keys_in(node):
    if isinstance(node, ast.IfExp):
        return keys_in(node.body) + keys_in(node.orelse)
    assert isinstance(node, ast.Constant), f"Write the key out, so that it can be checked: {ast.unparse(node)}"
    return [node.value]


def sentence_calls():
    calls = [(path, call) for path, call in nodes(ast.Call) if name_of(call.func) == "of"]
    return [(path, call) for path, call in calls if name_of(call.func.value) in family() | {"Sentence"}]


def is_computed(call):
    """Only a sentence that is no refusal may have its key put together."""
    return name_of(call.func.value) == "Sentence" and not isinstance(call.args[0], ast.Constant | ast.IfExp)


def uses():
    """For each `Refusal.of` and `Sentence.of`: where it is, its class, its key and the names of its parameters."""
    for path, call in sentence_calls():
        for key in [] if is_computed(call) else keys_in(call.args[0]):
            yield f"{path}:{call.lineno}", name_of(call.func.value), key, {it.arg for it in call.keywords}


def has_ready_sentence(call):
    if name_of(call.func) not in family() | {"Error"}:
        return False
    return any(isinstance(node, ast.Constant) and " " in str(node.value) for node in ast.walk(call))


def test_every_key_in_the_source_is_in_the_catalogue_with_the_parameters_given():
    for where, cls, key, given in uses():
        assert key in SENTENCES, where
        assert given == set(names_in(SENTENCES[key])), where
        assert cls not in FIXED_CODES or key.partition(".")[0] == FIXED_CODES[cls], where


@cache
def browser_sentences():
    module = (ROOT / "clients/kabal_web/static/js/refusals.js").as_uri()
    script = f"import({json.dumps(module)}).then((it) => console.log(JSON.stringify(it.SENTENCES)))"
    return json.loads(subprocess.run([program("node"), "-e", script], capture_output=True, check=True).stdout)


def test_a_package_uses_only_the_sentences_that_importing_it_has_added():
    homes = {it.context: it.file.split("/")[1] for it in ENTRIES}
    for where, _, key, _ in uses():
        package = Path(where).parts[1]
        assert homes[key] in (package, *BELOW[package]), where


def test_every_entry_is_used():
    computed = [call.args[0] for _, call in sentence_calls() if isinstance(call.args[0], ast.JoinedStr)]
    prefixes = tuple(it.values[0].value for it in computed)
    named = {it.context for it in ENTRIES if not re.search("/(fairplay|tournaments)/", it.file)}
    assert {key for key in named if not key.startswith(prefixes)} - {key for _, _, key, _ in uses()} == set()


def test_every_kind_of_notice_and_effect_has_its_sentence():
    keys = [f"notice.{it}" for it in get_args(NoticeKind)] + [f"table.{it}" for it in get_args(Effect)]
    assert set(keys) - set(SENTENCES) == set()


def test_the_browsers_sentences_are_found_and_agree_with_the_catalogues():
    assert browser_sentences() == {it.context: it.english for it in keyed() if it.file.endswith(".js")}
    assert browser_sentences() == {key: SENTENCES.get(key, it) for key, it in browser_sentences().items()}


def test_keys_are_well_formed_and_none_is_written_twice():
    assert [it.context for it in ENTRIES] == list(SENTENCES)
    assert [key for key in SENTENCES if not re.fullmatch(r"[a-z_]+(\.[a-z0-9_]+)?", key)] == []


@pytest.mark.parametrize("folder", CATALOGUED)
def test_no_refusal_is_made_from_a_sentence_in_the_source(folder):
    calls = [(path, call) for path, call in nodes(ast.Call) if path.is_relative_to(folder)]
    assert calls
    assert [f"{path}:{call.lineno}" for path, call in calls if has_ready_sentence(call)] == []


@pytest.mark.parametrize("source", ['Refusal("no", "Not now.")', 'BadFile(f"Line {n}.")', 'Error(message="Not now.")'])
def test_a_sentence_in_the_source_would_be_noticed(source):
    assert has_ready_sentence(ast.parse(source, mode="eval").body)


def test_a_refusal_has_a_code_a_sentence_a_key_and_parameters():
    refusal = IllegalMove.of("illegal_move.cell_taken", cell=2, card="7H")
    assert type(refusal) is IllegalMove
    assert (refusal.code, refusal.message) == refusal.args == ("illegal_move", "Cell 2 already holds 7H.")
    assert (refusal.key, refusal.params) == ("illegal_move.cell_taken", {"cell": 2, "card": "7H"})


def test_a_refusal_inside_another_keeps_its_key_and_a_users_braces_stay_text():
    with pytest.raises(BadFile, match=r"^Line 2: '\{line\}' is not a move") as caught:
        read_record("game: easthaven\n{line}")
    inner = json.loads(json.dumps(caught.value.params))["refusal"]
    assert (inner["key"], inner["params"]) == ("malformed_move", {"text": "'{line}'"})


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal("no", "Not now."),
        IllegalMove("Not there."),
        BadFile.of("bad_file.line", line=1, refusal=BadDeal.of("bad_deal.out_of_range", most=9).nested),
    ],
    ids=repr,
)
def test_a_refusal_crosses_processes_and_the_wire(refusal):
    copy = pickle.loads(pickle.dumps(refusal))
    assert (type(copy), copy.args, vars(copy)) == (type(refusal), refusal.args, vars(refusal))
    assert vars(read_message(encode(Error.of(refusal))).refusal()) == vars(refusal)


def test_an_error_message_has_a_key_and_parameters_only_when_there_are_some():
    assert encode(Error.of(Refusal("no", "No."), id=1)) == b'{"id":1,"type":"error","code":"no","message":"No."}'
    assert "params" not in json.loads(encode(Error.of(IllegalMove.of("illegal_move.won"))))
    with pytest.raises(BadRequest) as caught:
        read_request('{"type":"dance","id":4}')
    answer = json.loads(encode(caught.value.answer))
    assert (answer["id"], answer["key"], answer["params"]) == (4, "unknown_type", {"type": "'dance'"})
