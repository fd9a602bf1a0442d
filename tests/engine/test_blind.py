import random

import pytest

from kabal_engine import DEAL, GAMES, Position
from kabal_engine.blind import FULL_EFFORT, plan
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
    ends = [list(played(Position.start(EASTHAVEN, deal), FULL_EFFORT))[-1] for deal in range(1, 9)]
    assert sum(end.table.won for end in ends) >= 2


@pytest.mark.parametrize("effort", [0, 1, 3, 40])
def test_low_effort_still_plays_through_the_stock(effort):
    for deal in range(1, 6):
        *_, end = played(Position.start(EASTHAVEN, deal), effort)
        assert not end.table.stock


def test_hidden_cards_change_no_plan():
    chance = random.Random(1)
    for deal in range(1, 4):
        for now in played(Position.start(EASTHAVEN, deal), 20):
            assert plan(EASTHAVEN, reshuffled(now.table, chance), 20) == plan(EASTHAVEN, now.table, 20)


def test_with_every_card_in_sight_it_plans_up_to_the_win():
    (end,) = played(position("easthaven", "QS KS", "KH", home="KC KD QH JS"), 3)
    assert end.table.won
    assert plan(EASTHAVEN, end.table) == []


def test_it_deals_when_the_columns_are_empty():
    assert plan(EASTHAVEN, position("easthaven", home="KC KD KH TS", stock="JS QS KS").table) == [DEAL]


def test_it_gives_up_when_nothing_can_be_turned():
    columns = ("AC | KC", "AD | KD", "AH | KH", "AS | KS", "2C | 9C", "2D | 9D", "2H | 9H")
    assert plan(EASTHAVEN, position("easthaven", *columns).table) == []
