import random

import pytest

from kabal_engine import DEAL, GAMES, Position
from kabal_engine.blind import FULL_EFFORT, plan
from kabal_engine.blind.evaluator import Evaluator
from kabal_engine.blind.features import FACTS
from kabal_engine.blind.network_weights import FIRST_LAYER
from kabal_engine.blind.trimming import trimmed
from kabal_engine.card import CARDS
from tests.support.tables import position

EASTHAVEN = GAMES["easthaven"]


def face_down(table):
    return sum(table.hidden) + len(table.stock)


def played(now, effort):
    """The position after each plan. Checks that a plan's last move, and no other, shows a card or wins."""
    while moves := plan(EASTHAVEN, now.table.seen(), effort):
        before = face_down(now.table)
        for move in moves:
            assert face_down(now.table) == before
            assert move.kind in ("column", "foundation", "deal")
            now = now.after(move)
        assert face_down(now.table) < before or now.table.won
        yield now


def reshuffled(table, chance):
    unseen = [*table.stock]
    for column, hidden in zip(table.columns, table.hidden, strict=True):
        unseen += column[:hidden]
    chance.shuffle(unseen)
    columns = tuple(
        bytes(unseen.pop() for _ in range(hidden)) + table.face_up(index) for index, hidden in enumerate(table.hidden)
    )
    return table._replace(columns=columns, stock=bytes(unseen))


def test_it_wins_some_deals():
    ends = [list(played(Position.start(EASTHAVEN, deal), FULL_EFFORT))[-1] for deal in range(1, 6)]
    assert any(end.table.won for end in ends)


@pytest.mark.parametrize("effort", [0, 1, 3, 40])
def test_low_effort_still_plays_through_the_stock(effort):
    for deal in range(1, 6):
        *_, end = played(Position.start(EASTHAVEN, deal), effort)
        assert not end.table.stock


@pytest.mark.parametrize("effort", [20, 100])
def test_hidden_cards_change_no_plan(effort):
    chance = random.Random(1)
    for deal in range(1, 4):
        for now in played(Position.start(EASTHAVEN, deal), effort):
            assert plan(EASTHAVEN, reshuffled(now.table, chance), effort) == plan(EASTHAVEN, now.table, effort)


def test_a_turn_up_keeps_only_the_steps_that_it_needs():
    table = position("easthaven", "AC | 7H 2D", "8S", "3S", "5H", "6C").table.seen()
    idle, uncover, turn = (CARDS["5H"], 3, 4), (CARDS["2D"], 0, 2), (CARDS["7H"], 0, 1)
    known = Evaluator(EASTHAVEN).known(table)
    assert trimmed(EASTHAVEN, table, known, (uncover, idle, turn)) == (uncover, turn)


def test_the_network_has_a_row_for_every_fact():
    assert len(FIRST_LAYER.split()) == FACTS


def test_with_every_card_in_sight_it_plans_up_to_the_win():
    (end,) = played(position("easthaven", "QS KS", "KH", home="KC KD QH JS"), 3)
    assert end.table.won
    assert plan(EASTHAVEN, end.table) == []


def test_it_deals_when_the_columns_are_empty():
    assert plan(EASTHAVEN, position("easthaven", home="KC KD KH TS", stock="JS QS KS").table) == [DEAL]


def test_it_gives_up_when_nothing_can_be_turned():
    columns = ("AC | KC", "AD | KD", "AH | KH", "AS | KS", "2C | 9C", "2D | 9D", "2H | 9H")
    assert plan(EASTHAVEN, position("easthaven", *columns).table) == []
