import pytest
from pysol_cards.cards import CardRenderer, createCards
from pysol_cards.random import shuffle
from pysol_cards.random_base import RandomBase

from kabal_engine import GAMES, MAX_DEAL, BadDeal, Table, UnknownGame, commitment, deck_of, find_game
from tests.support.tables import names

SEED = "0" * 63 + "1"


@pytest.mark.parametrize("number", [1, 2, 617, 11982, 32000, 32001, 1_000_000, MAX_DEAL])
def test_numbered_deals_are_those_of_pysol(number):
    shuffled = shuffle(createCards(1), number, RandomBase.DEALS_MS)
    assert names(deck_of(number)) == " ".join(CardRenderer(True).to_s(card) for card in reversed(shuffled))


def test_the_secret_deal_and_its_commitment_are_frozen():
    assert names(deck_of(SEED)[:8]) == "3S 7H 8S QH 7C 2S 4C AH"
    assert commitment(GAMES["easthaven"], SEED) == "d97849612001d1a221d6ffe70ffdcc764d15dec0f4a212d7e7565fe87f034e2f"


def test_eight_off_is_dealt_across_the_columns_and_then_into_the_leftmost_cells():
    table = Table.dealt(GAMES["eight-off"], 1)
    assert names(column[0] for column in table.columns) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert [len(column) for column in table.columns] == [6] * 8
    assert names(table.cells) == "6S 9C 2H 6H -- -- -- --"
    assert not any(table.hidden)


def test_easthaven_hides_two_cards_a_column_and_keeps_the_rest_in_order():
    table, deck = Table.dealt(GAMES["easthaven"], 1), deck_of(1)
    assert table.columns[1] == bytes([deck[1], deck[8], deck[15]])
    assert list(table.hidden) == [2] * 7
    assert table.stock == deck[21:]


@pytest.mark.parametrize("deal", [0, -1, MAX_DEAL + 1, "", "abc", SEED.replace("1", "A"), SEED + "\n"])
def test_other_deals_are_refused(deal):
    with pytest.raises(BadDeal):
        deck_of(deal)


@pytest.mark.parametrize("name", ["eight-off", "åtterkabal", "a\u030atterkabal", "Atterkabal", "Eight Off"])
def test_names_for_eight_off(name):
    assert find_game(name).id == "eight-off"


def test_an_unknown_game_is_told_the_known_ones():
    with pytest.raises(UnknownGame, match=r"'klondike'.*easthaven, eight-off"):
        find_game("klondike")
