"""The trainer's C player is the engine's Python one, and the trainer learns."""

import ctypes
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from kabal_engine import GAMES, Position
from kabal_engine.blind import plan, weights
from kabal_engine.blind.endgame import Endgame
from kabal_engine.blind.facts import FACTS
from kabal_engine.blind.features import Features
from kabal_engine.blind.layout import HOME, after_line, unseen_cards
from kabal_engine.blind.network import shipped_network
from kabal_engine.blind.search import Searcher
from kabal_engine.blind.steps import StepFinder
from kabal_engine.blind.trimming import line_to_play
from kabal_engine.card import UNKNOWN
from scripts.generate import ROOT
from scripts.trainer.native import Learner
from scripts.trainer.schedule import courses
from tests.support.optional import program

EASTHAVEN = GAMES["easthaven"]


@pytest.fixture(scope="module")
def native():
    program("cc")
    learner = Learner(seed=1)
    learner.load(Path(weights.__file__).with_name(weights.FILE_NAME).read_bytes())
    learner.library.probe_search.restype = learner.library.can_finish.restype = ctypes.c_bool
    return learner.library


@pytest.fixture(scope="module")
def tables():
    """Every table at which the player has to think, in twenty games."""
    found = []
    for deal in range(1, 21):
        now = Position.start(EASTHAVEN, deal)
        while not now.table.won:
            found.append(now.table.seen())
            if not (moves := plan(EASTHAVEN, now.table, 10)):
                break
            for move in moves:
                now = now.after(move)
    return found


def is_open(table):
    return not table.stock and not any(table.hidden)


def packed(piles, foundations, stock):
    """A `Table` of trainer.h."""
    shown = [pile.lstrip(bytes([UNKNOWN])) for pile in piles]
    columns = (
        bytes([pile.count(UNKNOWN), len(up)]) + up.ljust(52, b"\0") for pile, up in zip(piles, shown, strict=True)
    )
    return b"".join(columns) + foundations + bytes([len(stock)])


def unpacked_piles(raw):
    piles = (raw[start : start + 54] for start in range(0, 7 * 54, 54))
    return tuple(bytes([UNKNOWN]) * pile[0] + pile[2 : 2 + pile[1]] for pile in piles)


def python_facts(searcher, table, piles, foundations, as_turn):
    features = Features(unseen_cards(table), searcher.stage, searcher.reach)
    columns = [known[pile] for known, pile in zip(searcher.columns, piles, strict=True)]
    return features.of(columns, foundations, features.at_turn(piles) if as_turn else ())


def test_both_find_the_same_facts(native, tables):
    met = set()
    for table in tables:
        searcher = Searcher(EASTHAVEN, table, shipped_network())
        for _, piles, foundations, _, turn in searcher.endings(table, 10):
            facts = (ctypes.c_uint16 * 450)()
            native.probe_facts(packed(piles, foundations, table.stock), bool(turn), facts)
            expected = python_facts(searcher, table, piles, foundations, bool(turn))
            assert sorted(facts[2 : 2 + facts[0]]) == sorted(expected)
            met.update(expected)
    assert max(met) < FACTS < 2 * len(met)


def test_both_find_the_same_steps_with_the_same_promise(native, tables):
    finder = StepFinder(EASTHAVEN, 0, 0)
    unforced = [it for it in tables if not is_open(it) and not finder.forced(it.columns, it.foundations)]
    assert len(unforced) > 100
    for table in unforced:
        piles, foundations = table.columns, table.foundations
        found, promises = (ctypes.c_int8 * 3 * 128)(), (ctypes.c_float * 128)()
        count = native.probe_leads(packed(piles, foundations, table.stock), found, promises)

        searcher = Searcher(EASTHAVEN, table, shipped_network())
        _, outlook = shipped_network().judge(python_facts(searcher, table, piles, foundations, False), searcher.stage)
        steps = searcher.finder.every(piles, foundations)
        heads = searcher.finder.heads(piles)
        expected = searcher.ordering.promises(piles, foundations, heads, (0, HOME, HOME), steps)
        assert [tuple(step) for step in found[:count]] == steps
        assert promises[:count] == pytest.approx([outlook + promise for promise in expected], abs=1e-3)


def test_both_nearly_always_play_alike(native, tables):
    """Not always, because they break ties differently. The C one also searches on in a game that is as good as won."""
    agreed = []
    for table in (it for it in tables if not is_open(it)):
        start = packed(table.columns, table.foundations, table.stock)
        value, played = ctypes.c_float(), ctypes.create_string_buffer(len(start))
        endings = Searcher(EASTHAVEN, table, shipped_network()).endings(table, 20)
        assert native.probe_search(start, 20, ctypes.byref(value), played) == bool(endings)
        if endings and endings[0].value < 5.5:
            best = endings[0]
            piles, _ = after_line(table.columns, table.foundations, line_to_play(table, best))
            same_play = sorted(unpacked_piles(played.raw)) == sorted(piles)
            agreed.append(same_play and value.value == pytest.approx(best.value, abs=1e-3))
    assert sum(agreed) > 0.95 * len(agreed) > 100


def test_both_finish_the_same_open_tables(native, tables):
    # The player seldom loses once it has seen every card, so hopeless tables are laid out too.
    heaped = replace(EASTHAVEN, dealt=52, face_down=False)
    open_tables = [*filter(is_open, tables), *(Position.start(heaped, deal).table for deal in range(1, 4))]
    finished = [Endgame(EASTHAVEN, 0).untangling(it.columns, it.foundations, 400) is not None for it in open_tables]
    assert [native.can_finish(packed(it.columns, it.foundations, b""), 400) for it in open_tables] == finished
    assert set(finished) == {True, False}


def test_it_learns_to_win_from_random_weights():
    program("cc")
    learner = Learner(seed=2)
    lessons = courses(150)[0]
    exam = lessons[-1]._replace(games=300, rivals=0, replays=0, deep_share=0)
    before = learner.teach(exam)
    for lesson in lessons:
        learner.teach(lesson._replace(games=30, rivals=0, effort=15))
    assert learner.teach(exam) > 2 * before + 15


def trainer(*arguments):
    command = [sys.executable, "-m", "scripts.trainer", *map(str, arguments)]
    env = {**os.environ, "PYTHONSAFEPATH": ""}  # A server in an earlier test may have set it for its workers.
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)


def test_the_seed_decides_the_file_and_the_engine_reads_it(tmp_path):
    program("cc")
    for name, seed in (("first", 5), ("again", 5), ("other", 6)):
        assert trainer("--seed", seed, "--games", 30, "--out", tmp_path / name).returncode == 0
    first, again, other = ((tmp_path / name).read_bytes() for name in ("first", "again", "other"))
    assert first == again != other
    assert len(weights.decode(first).first) == FACTS


def test_it_says_at_once_what_stands_in_its_way(tmp_path, monkeypatch):
    assert "a folder that exists" in trainer("--out", tmp_path / "missing" / "weights").stderr
    monkeypatch.setenv("CC", str(tmp_path / "no-compiler"))
    assert "Cannot compile" in trainer("--out", tmp_path / "weights").stderr
    assert not (tmp_path / "weights").exists()
