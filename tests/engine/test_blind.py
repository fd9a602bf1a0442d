import random
from dataclasses import replace

import pytest

from kabal_engine import DEAL, GAMES, Position
from kabal_engine.blind import FULL_EFFORT, plan
from kabal_engine.blind.layout import HOME
from kabal_engine.blind.network import shipped_network
from kabal_engine.blind.rollouts import Rollouts
from kabal_engine.blind.search import Ending
from kabal_engine.blind.trimming import trimmed
from kabal_engine.blind.weights import decode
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
    assert trimmed(table, (uncover, idle, turn)) == (uncover, turn)


def test_a_turn_up_keeps_the_steps_that_make_room_for_it():
    table = position("easthaven", "AC | KH", "9D 5S", "TS 4H", "", "6D 2C").table.seen()
    line = (CARDS["5S"], 1, 3), (CARDS["4H"], 2, 3), (CARDS["9D"], 1, 2), (CARDS["KH"], 0, 1)
    assert trimmed(table, line) == line


def test_of_two_turn_ups_the_first_is_that_which_keeps_a_column_empty():
    table = position("easthaven", "AC | KH", "AD | 7H", "8S", "").table.seen()
    fill, build = (CARDS["KH"], 0, 3), (CARDS["7H"], 1, 2)
    assert trimmed(table, (fill, build)) == (build,)


def test_weights_made_for_other_facts_are_refused():
    with pytest.raises(ValueError, match="does not fit"):
        decode(bytes(1000))


@pytest.mark.parametrize(
    "changes",
    [
        {"columns": 4, "dealt": 20},
        {"columns": 13, "dealt": 13},
        {"building": "suit", "empty_column": "king"},
        {"dealt": 49, "cells": 3, "sequence_limit": "cells"},
    ],
    ids=str,
)
def test_its_plans_are_legal_in_a_variant(changes):
    game = replace(EASTHAVEN, **changes)
    start = now = Position.start(game, 2)
    while moves := plan(game, now.table, 100):
        for move in moves:
            now = now.after(move)
    assert not now.table.stock
    assert face_down(now.table) < face_down(start.table)


def test_with_every_card_in_sight_it_plans_up_to_the_win():
    (end,) = played(position("easthaven", "QS KS", "KH", home="KC KD QH JS"), 3)
    assert end.table.won
    assert plan(EASTHAVEN, end.table) == []


def test_it_deals_when_the_columns_are_empty():
    assert plan(EASTHAVEN, position("easthaven", home="KC KD KH TS", stock="JS QS KS").table) == [DEAL]


def test_it_gives_up_when_nothing_can_be_turned():
    columns = ("AC | KC", "AD | KD", "AH | KH", "AS | KS", "2C | 9C", "2D | 9D", "2H | 9H")
    assert plan(EASTHAVEN, position("easthaven", *columns).table) == []


def test_rollouts_overrule_an_ending_that_the_last_card_ruins():
    game = replace(EASTHAVEN, columns=1)
    table = position("easthaven", "QS", home="KC KD KH JS", stock="KS").table.seen()
    table = table._replace(columns=table.columns[:1], hidden=bytes(1))
    bury = Ending(1, table.columns, table.foundations, (), ())
    clear = Ending(0, (b"",), bytes([13, 13, 13, 12]), ((CARDS["QS"], 0, HOME),), ())
    assert Rollouts(game, table, shipped_network()).best([bury, clear], effort=100) == clear
