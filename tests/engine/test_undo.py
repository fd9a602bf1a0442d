import pytest

from tests.support.tables import after, drawn, position, refusal


def start(undo):
    return position("easthaven", "9D | 7H", "8S", "8C", "6S", stock="2D", undo=undo)


def test_undo_takes_back_the_last_move_still_standing_and_covers_cards_again():
    now = after(start("free"), "7H-2 6S-2 undo 7H-3 undo")
    assert drawn(now) == ["9D", "8S 7H", "8C", "6S"]
    assert drawn(after(now, "undo")) == ["9D | 7H", "8S", "8C", "6S"]


def test_restart_takes_back_everything_and_cannot_itself_be_undone():
    now = after(start("free"), "7H-2 deal restart")
    assert now == start("free")
    assert refusal(now, "undo") == refusal(now, "restart") == "There is no move to take back."


@pytest.mark.parametrize("showing", ["7H-2", "deal"])
def test_no_peek_keeps_whatever_showed_a_card(showing):
    now = after(start("no-peek"), f"{showing} 8C-7")
    assert "showed a new card" in refusal(now, "restart")
    assert "showed a new card" in refusal(after(now, "undo"), "undo")


def test_no_peek_allows_a_restart_when_nothing_was_shown():
    assert after(start("no-peek"), "6S-1 8C-5 restart") == start("no-peek")


@pytest.mark.parametrize("move", ["undo", "restart"])
def test_off_allows_neither(move):
    assert "turned off" in refusal(after(start("off"), "6S-1"), move)
