import random

import pytest

from kabal_engine import UNDO, IllegalMove, legal_moves
from kabal_engine.card import NO_CARD, PACK, card_of
from kabal_protocol.parts import TableView
from tests.support.walks import EVERY_MOVE, walk

SEEDS = range(60)


def test_there_are_always_52_distinct_cards():
    for table in (position.table for seed in SEEDS for position in walk(seed, 100)):
        home = [card_of(rank + 1, suit) for suit, top in enumerate(table.foundations) for rank in range(top)]
        held = [card for card in table.cells if card != NO_CARD]
        assert sorted([*b"".join(table.columns), *held, *table.stock, *home]) == list(PACK)


def test_the_moves_listed_are_exactly_the_moves_accepted():
    for position in (position for seed in SEEDS for position in list(walk(seed))[::4]):
        assert sorted(legal_moves(position)) == sorted(move for move in EVERY_MOVE if position.allows(move))


def test_undo_inverts_every_move():
    for position in (position._replace(undo="free") for seed in SEEDS for position in walk(seed)):
        for move in legal_moves(position):
            if move.kind not in ("undo", "restart") and not position.after(move).table.won:
                assert position.after(move).after(UNDO) == position


def with_hidden_cards_shuffled(position, chance):
    table = position.table
    down = [column[:hidden] for column, hidden in zip(table.columns, table.hidden, strict=True)]
    unseen = list(b"".join(down) + table.stock)
    chance.shuffle(unseen)
    columns = [bytes(unseen.pop() for _ in cards) + table.face_up(index) for index, cards in enumerate(down)]
    return position._replace(table=table._replace(columns=tuple(columns), stock=bytes(unseen)))


def told(position, move):
    try:
        after, shown = position.play(move)
    except IllegalMove as refusal:
        return refusal.message
    return f"shows {len(shown)}" if shown else TableView.of(after.table)


@pytest.mark.parametrize("seed", range(4))
def test_hidden_cards_change_nothing_that_a_player_is_told_until_one_turns_up(seed):
    chance = random.Random(seed)
    positions = [it for offset in range(30) for it in walk(seed * 30 + offset, 20) if any(it.table.hidden)]
    for position in chance.sample(positions, 25):
        shuffled = with_hidden_cards_shuffled(position, chance)
        assert TableView.of(shuffled.table) == TableView.of(position.table)
        assert TableView.of(position.table).table() == position.table.seen()
        for move in EVERY_MOVE:
            assert told(shuffled, move) == told(position, move) == told(position.seen(), move)
