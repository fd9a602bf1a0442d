import pytest

from kabal_engine import legal_moves, parse_move
from tests.support.tables import after, drawn, position, refusal

HEARTS = ["QH", "JH", "TH", "9H", "8H", "7H", "6H", "5H", "4H", "3H"]
CLUBS = ["2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C"]


@pytest.mark.parametrize("game", ["eight-off", "eight-off-easy"])
@pytest.mark.parametrize("free", range(9))
def test_a_sequence_may_be_one_card_longer_than_the_free_cells(game, free):
    """Six columns are empty, and add nothing."""
    cells = " ".join(CLUBS[: 8 - free])
    at_limit = position(game, " ".join(HEARTS[: free + 1]), "KH", cells=cells)
    one_over = position(game, " ".join(HEARTS[: free + 2]), "KH", cells=cells)

    assert drawn(after(at_limit, "QH-2")) == ["", " ".join(["KH", *HEARTS[: free + 1]])]
    assert parse_move("QH-2") in legal_moves(at_limit)
    assert f"you have {free}." in refusal(one_over, "QH-2")
    assert parse_move("QH-2") not in legal_moves(one_over)


def test_easthaven_moves_a_sequence_of_any_length_or_part_of_one():
    now = position("easthaven", "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS", "KS", "5C")
    assert drawn(after(now, "QH-2"))[:2] == ["", "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"]
    assert drawn(after(now, "4H-3"))[2] == "5C 4H 3S 2H AS"


def test_cards_that_are_no_sequence_do_not_move_together():
    assert "not a sequence" in refusal(position("easthaven", "QH JS 9H", "KS"), "QH-2")


def test_a_face_down_card_is_no_part_of_a_sequence():
    assert refusal(position("easthaven", "QH | JS", "KS"), "QH-2") == "QH is not face up on the table."
