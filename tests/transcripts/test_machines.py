"""Both state machines must stand where each scenario says, and agree with each other after every step."""

import json

import pytest

from .machines import in_javascript, in_python
from .record import RECORDED
from .recorder import record, stage
from .scenarios import SCENARIOS

REPEATABLE = {"room", "queued", "waiting", "run", "moved", "progress", "limit", "finished", "result", "contest"}
REPEATABLE |= {"tournament", "tournament_live", "lobby", "duel"}
"""What the server may say twice: as an answer and as news, or on both sides of a reconnection."""


def recorded(name):
    return [json.loads(line) for line in (RECORDED / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def with_repeats(steps):
    for step in steps:
        yield step
        if step.get("hear", {}).get("type") in REPEATABLE and not step["hear"].get("id"):
            yield step


def check(transcripts, *, sends=True):
    reports = in_python(transcripts)
    for steps, python in zip(transcripts, reports, strict=True):
        for step, ours in zip(steps, python, strict=True):
            if expected := step.get("expect"):
                assert {name: ours[name] for name in expected} == expected
        if sends:
            assert [it for report in python for it in report["sent"]] == [it["sent"] for it in steps if "sent" in it]
    # Last, so that the Python machine has been checked where there is no Node.
    for steps, python, javascript in zip(transcripts, reports, in_javascript(transcripts), strict=True):
        for step, ours, theirs in zip(steps, python, javascript, strict=True):
            assert ours == theirs, step


def test_every_scenario_has_been_recorded():
    assert {path.stem for path in RECORDED.iterdir()} == set(SCENARIOS)


def test_the_recorded_transcripts():
    check([recorded(name) for name in SCENARIOS])


def test_the_recorded_transcripts_with_news_heard_twice():
    check([list(with_repeats(recorded(name))) for name in SCENARIOS], sends=False)


def test_news_of_a_tournament_that_comes_late_is_ignored():
    steps = recorded("series")
    first = next(step["hear"] for step in steps if step.get("hear", {}).get("type") == "tournament")
    check([[*steps, {"hear": {**first, "id": None}}, steps[-1]]])


def test_after_a_drop_an_impatient_request_is_sent_only_to_learn_what_became_of_it():
    welcome = recorded("series")[0]
    ready, ping = {"type": "ready", "id": "a"}, {"type": "ping", "id": "b"}
    asking = [{"ask": ready, "patient": False}, {"sent": ready}, {"ask": ping}, {"sent": ping}]
    check([[welcome, *asking, {"cut": None}, welcome, {"sent": {**ready, "withdrawn": True}}, {"sent": ping}]])


@pytest.mark.parametrize("name", SCENARIOS)
async def test_a_scenario_ends_the_same_wherever_the_link_is_cut(name, tmp_path):
    """A server's answer to a cut cannot be made up from a recording, so each of these is played afresh."""
    async with stage(tmp_path) as world:
        whole = await record(world, SCENARIOS[name])
        cut = [await record(world, SCENARIOS[name], frame) for frame in range(whole.frames)]
    check([it.steps for it in (whole, *cut)])
