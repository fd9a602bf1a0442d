import itertools

import pytest

from kabal_client.bot import SKILLS
from kabal_engine import GAMES
from kabal_protocol.fairplay.sentences import SIGN_SENTENCES
from kabal_server.fairplay.cases import signs_of, suspicion_of
from kabal_server.fairplay.detector.bot_lines import EFFORTS
from kabal_server.fairplay.detector.case import Burst, Case
from kabal_server.fairplay.detector.examination import examine
from kabal_server.fairplay.detector.timing import timing_findings
from tests.bench.fair_play.cheats import CHEAP_CHEATS
from tests.bench.fair_play.holds import cases
from tests.bench.fair_play.stand_ins import STAND_INS


@pytest.mark.parametrize("game", ["eight-off", "easthaven"])
@pytest.mark.parametrize("script", CHEAP_CHEATS + STAND_INS, ids=lambda script: script.__name__)
def test_cheap_cheats_are_held_and_stand_ins_are_not(script, game):
    case = next(cases(script, GAMES[game], "suite"))
    for thorough in (False, True):
        findings = examine(case._replace(certified_line=None), thorough=thorough)
        assert (suspicion_of(findings) >= 80) == (script in CHEAP_CHEATS)
        assert all(sign.key in SIGN_SENTENCES and sign.sentence.endswith(".") for sign in signs_of(findings))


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
