import pytest

from kabal_engine import GAMES, Position
from kabal_engine.advice import hint
from kabal_engine.hint_line import HintLine
from kabal_engine.shortcuts import stuck
from kabal_engine.solver import Budget
from tests.support.tables import position


def follow_hints(deal):
    """One move of each hint, until there is none. Gives the tables on the way."""
    now = Position.start(GAMES["easthaven"], deal)
    tables, line = [now.table], HintLine(now, ())
    while True:
        if not line.rest_from(now):
            line = HintLine(now, hint(now.game, now.table.seen(), Budget(positions=20_000)).moves)
        if not line.moves:
            return tables
        now = now.after(line.rest_from(now)[0])
        assert now.table not in tables
        tables.append(now.table)


@pytest.mark.parametrize("deal", [1, 2, 3, 4])
def test_hints_lead_to_a_win_or_a_dead_end_and_never_in_a_circle(deal):
    assert not follow_hints(deal)[-1].stock


def test_a_card_that_can_only_go_to_and_fro_is_a_dead_end():
    others = ["AC | KS", "AD | KC", "AH | KH", "AS | KD", "2C | 2D"]
    shuttling = position("easthaven", "3C | 8S 7H", "4C | 8C", *others)
    assert stuck(shuttling)
    assert hint(shuttling.game, shuttling.table, Budget(positions=1000)).moves == ()


def test_a_move_that_frees_another_is_no_dead_end():
    others = ["AC | KS", "AD | KC", "AH | KH", "2C | 2D"]
    assert not stuck(position("easthaven", "3C | 8S 7H", "4C | 8C", *others, "5C | 5D", home="7S"))
    assert not stuck(position("easthaven", "3C | 8S 7H", "4C | 8C", *others, "5C | 5D", stock="QS"))
