import pytest

from tests.support.tables import after, drawn, position, refusal


def test_easthaven_builds_down_in_alternating_colours():
    now = position("easthaven", "7H", "8S", "8D", "9C", "6S")
    assert drawn(after(now, "7H-2")) == ["", "8S 7H", "8D", "9C", "6S"]
    for column in "345":
        assert "alternating colours" in refusal(now, f"7H-{column}")


@pytest.mark.parametrize("game", ["eight-off", "eight-off-easy"])
def test_eight_off_builds_down_in_suit(game):
    now = position(game, "7H", "8H", "8D", "8S")
    assert drawn(after(now, "7H-2")) == ["", "8H 7H", "8D", "8S"]
    assert "same suit" in refusal(now, "7H-3")
    assert "same suit" in refusal(now, "7H-4")


@pytest.mark.parametrize(("game", "ace"), [("easthaven", "AS"), ("eight-off", "AH")])
def test_ranks_do_not_wrap(game, ace):
    assert "build down by one" in refusal(position(game, "KH", ace), "KH-2")


def test_only_eight_off_keeps_empty_columns_for_kings():
    assert refusal(position("eight-off", "2C QH"), "QH-2") == "Only a king can fill an empty column."
    assert drawn(after(position("eight-off", "2C KH QH"), "KH-2")) == ["2C", "KH QH"]
    assert drawn(after(position("eight-off-easy", "2C QH JH"), "QH-2")) == ["2C", "QH JH"]
    assert drawn(after(position("easthaven", "2C QH JS"), "QH-2")) == ["2C", "QH JS"]


def test_a_card_must_go_to_another_column_that_exists():
    now = position("easthaven", "KH")
    assert "already in column 1" in refusal(now, "KH-1")
    assert "no column 8" in refusal(now, "KH-8")
