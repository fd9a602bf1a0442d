import itertools

import pytest

from kabal_client.bot import SKILLS
from kabal_engine import GAMES
from kabal_protocol.fairplay.sentences import SIGN_SENTENCES
from kabal_server.fairplay.cases import signs_of, suspicion_of
from kabal_server.fairplay.detector import bot_lines
from kabal_server.fairplay.detector.bot_lines import EFFORTS
from kabal_server.fairplay.detector.case import Burst, Case
from kabal_server.fairplay.detector.examination import compare_ahead, examine
from kabal_server.fairplay.detector.timing import timing_findings
from tests.bench.fair_play.cheats import CHEAP_CHEATS, a_bundled_bot, solver_typed_into_a_client_with_autoplay
from tests.bench.fair_play.holds import cases
from tests.bench.fair_play.stand_ins import (
    STAND_INS,
    a_quick_expert,
    another_winning_line,
    long_uneven_pauses,
    mistakes_undos_and_a_restart,
)


@pytest.mark.parametrize("game", ["eight-off", "easthaven"])
@pytest.mark.parametrize("script", CHEAP_CHEATS + STAND_INS, ids=lambda script: script.__name__)
def test_cheap_cheats_are_held_and_stand_ins_are_not(script, game):
    case = next(cases(script, GAMES[game], "suite"))
    for thorough in (False, True):
        findings = examine(case._replace(certified_line=None), thorough=thorough)
        assert (suspicion_of(findings) >= 80) == (script in CHEAP_CHEATS)
        assert all(sign.key in SIGN_SENTENCES and sign.sentence.endswith(".") for sign in signs_of(findings))


@pytest.mark.parametrize("script", [a_bundled_bot, a_quick_expert], ids=lambda script: script.__name__)
def test_comparing_ahead_leaves_no_bot_to_ask_and_changes_no_finding(script, monkeypatch):
    case = next(cases(script, GAMES["easthaven"], "suite"))
    findings, ahead = examine(case, thorough=False), compare_ahead(case._replace(moves=case.moves[:-10]))
    monkeypatch.delattr(bot_lines, "plan")
    assert examine(case._replace(**ahead._asdict()), thorough=False) == findings
    assert compare_ahead(case._replace(certified_line=None, compared=ahead.compared, moves=[])).certified_line == (
        case.certified_line
    )


@pytest.mark.parametrize(
    ("script", "game", "number"),
    [
        (another_winning_line, "eight-off", 79),
        (mistakes_undos_and_a_restart, "eight-off", 74),
        (long_uneven_pauses, "eight-off", 203),
        (a_quick_expert, "easthaven", 162),
        (solver_typed_into_a_client_with_autoplay, "easthaven", 16),
        (solver_typed_into_a_client_with_autoplay, "easthaven", 28),
    ],
)
def test_a_plan_that_the_solver_shares_is_not_held_and_autoplay_hides_no_cheat(script, game, number):
    findings = examine(next(cases(script, GAMES[game], "test", number)), thorough=False)
    assert any(found.strength == "strong" for found in findings) == (script in CHEAP_CHEATS)


def test_it_knows_every_bundled_bot():
    assert set(EFFORTS) == {skill.effort for skill in SKILLS.values()}


def strong(moves, ms, **fields):
    case = Case("eight-off", 1, moves, [ms] * len(moves), 300, **fields)
    return [found.key for found in timing_findings(case) if found.strength == "strong"]


def test_only_new_decisions_count_against_the_clock():
    forty = [f"{rank}{suit}-c" for rank, suit in itertools.product("A23456789T", "CDHS")]
    assert strong([*forty, *["undo"] * 40, *forty, "restart", *forty, *["AS-f"] * 52], 12_000) == []
    assert strong([*forty, "KS-c"], 12_000) == ["pace.impossible"]
    assert strong([*forty, "KS-c"], 12_000, interrupted=True) == []


def test_a_drop_excuses_as_many_moves_as_it_had_time_for():
    moves = [f"{rank}{suit}-c" for rank, suit in itertools.product("A2345", "CDHS")]
    assert strong(moves, 60_000, bursts=(Burst(1, 54_000, dropped=True),)) == []
    assert strong(moves, 60_000, bursts=(Burst(1, 55_000, dropped=True),)) == ["burst.too_many_for_drop"]
    assert strong(moves, 60_000, bursts=(Burst(1, None, dropped=True),)) == []
