from kabal_engine import DEAL, GAMES, Position, parse_move
from tests.support.tables import after, drawn, names, position, refusal


def test_a_deal_covers_every_column_from_the_left_empty_ones_too():
    dealt, shown = position("easthaven", "KS", "", "2C | KH", stock="AD 2D 3D 4D 5D 6D 7D 8D").play(DEAL)
    assert drawn(dealt) == ["KS AD", "2D", "2C | KH 3D", "4D", "5D", "6D", "7D"]
    assert names(shown) == "AD 2D 3D 4D 5D 6D 7D"
    assert names(dealt.table.stock) == "8D"


def test_the_fifth_deal_has_three_cards_and_is_the_last():
    now = after(Position.start(GAMES["easthaven"], 1), "deal " * 5)
    assert [len(column) for column in now.table.columns] == [8, 8, 8, 7, 7, 7, 7]
    assert "no redeal" in refusal(now, "deal")


def test_eight_off_has_no_stock():
    assert refusal(position("eight-off", "KS"), "deal") == "This game has no stock."


def test_an_uncovered_card_turns_up_as_part_of_the_move():
    now, shown = position("easthaven", "2C 9D | 7H 6S", "8S").play(parse_move("7H-2"))
    assert drawn(now) == ["2C | 9D", "8S 7H 6S"]
    assert names(shown) == "9D"
