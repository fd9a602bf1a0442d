"""A description of a game is either refused, or can be dealt, played, solved and advised on."""

import random
from dataclasses import replace

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from kabal_engine import GAMES, NO_CARD, UNDO, BadGame, Game, Position, legal_moves, parse_move, play_back
from kabal_engine.advice import advise
from kabal_engine.card import PACK
from kabal_engine.game import MAX_CELLS, MAX_COLUMNS
from kabal_engine.solver import Budget, solve


@pytest.mark.parametrize(
    ("game", "change", "cause"),
    [
        ("easthaven", {"id": ""}, "needs an id"),
        ("easthaven", {"title": ""}, "a title"),
        ("easthaven", {"columns": 0}, "'columns' is a whole number from 1 to 32"),
        ("easthaven", {"columns": 7.0}, "'columns' is a whole number"),
        ("eight-off", {"columns": 33}, "'columns' is a whole number from 1 to 32"),
        ("eight-off", {"cells": 33}, "'cells' is a whole number from 0 to 32"),
        ("eight-off", {"cells": -1}, "'cells' is a whole number from 0 to 32"),
        ("eight-off", {"dealt": 53}, "'dealt' is a whole number from 0 to 52"),
        ("easthaven", {"dealt": -1}, "'dealt' is a whole number from 0 to 52"),
        ("easthaven", {"dealt": 6}, "'dealt' is 6 for 7 columns"),
        ("eight-off", {"cells": 3}, "the 4 cards that are not dealt need a cell each. It has 3"),
        ("easthaven", {"cells": 4}, "A game with cells has no stock"),
        ("easthaven", {"building": "colour"}, "'building' cannot be 'colour'. The choices are alternate, suit"),
        ("easthaven", {"empty_column": "kings"}, "'empty_column' cannot be 'kings'"),
        ("easthaven", {"sequence_limit": None}, "'sequence_limit' cannot be 'None'"),
    ],
)
def test_an_impossible_game_is_refused_with_its_cause(game, change, cause):
    with pytest.raises(BadGame, match=cause):
        replace(GAMES[game], **change)


DESCRIPTIONS = st.tuples(
    st.integers(0, 40),
    st.integers(0, 54),
    st.booleans(),
    st.just(0) | st.integers(0, 40),
    st.sampled_from(["alternate", "suit"]),
    st.sampled_from(["any", "king"]),
    st.sampled_from(["none", "cells"]),
)


@settings(max_examples=60)
@given(DESCRIPTIONS, st.integers(1, 1000))
@example((MAX_COLUMNS, 52, False, MAX_CELLS, "alternate", "any", "cells"), 1)
@example((1, 0, False, 0, "suit", "king", "none"), 1)
@example((7, 21, True, 0, "alternate", "any", "cells"), 1)
@example((8, 48, True, 4, "suit", "king", "cells"), 1)
def test_a_game_that_is_not_refused_can_be_played(description, deal):
    try:
        game = Game("made-up", "Made up", *description)
    except BadGame:
        reject()
    position, chance = Position.start(game, deal), random.Random(deal)
    table = position.table
    assert sorted(b"".join((*table.columns, table.cells, table.stock)).replace(bytes([NO_CARD]), b"")) == list(PACK)
    assert len(table.cells) == game.cells

    for _ in range(20):
        if not (moves := [move for move in legal_moves(position) if move.kind not in ("undo", "restart")]):
            break
        before, position = position, position.after(parse_move(str(chance.choice(moves))))
        assert position.table.won or position.after(UNDO) == before

    budget = Budget(positions=100)
    for line in (solve(game, position.table, budget), advise(game, position.table, budget, effort=100)):
        assert play_back(position, line.moves).refusal is None
