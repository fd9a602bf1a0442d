from tests.support.tables import after, drawn, names, position, refusal


def test_a_card_goes_to_the_leftmost_free_cell_or_to_a_named_one():
    now = position("eight-off", "7H", cells="2C -- 3C")
    assert names(after(now, "7H-c").table.cells[:5]) == "2C 7H 3C -- --"
    assert names(after(now, "7H-c5").table.cells[:5]) == "2C -- 3C -- 7H"
    assert names(after(now, "2C-c4").table.cells[:5]) == "-- -- 3C 2C --"
    assert refusal(now, "7H-c3") == "Cell 3 already holds 3C."
    assert "no cell 9" in refusal(now, "7H-c9")


def test_a_cell_holds_one_card():
    assert "only one card" in refusal(position("eight-off", "7H 6H"), "7H-c")
    assert refusal(position("eight-off", "7H", cells="2C 3C 4C 5C 6C 7C 8C 9C"), "7H-c") == "No cell is free."
    assert refusal(position("easthaven", "7H"), "7H-c") == "This game has no free cells."


def test_foundations_are_built_from_the_ace_one_card_at_a_time():
    now = position("eight-off", "2H AH", "3H", cells="AS")
    assert list(after(now, "AH-f 2H-f 3H-f AS-f").table.foundations) == [0, 0, 3, 1]
    assert refusal(now, "3H-f") == "The foundation of hearts starts with AH."
    assert "one at a time" in refusal(position("easthaven", "2H AS", home="AH"), "2H-f")


def test_a_foundations_top_card_comes_back_by_the_usual_rules():
    assert drawn(after(position("easthaven", "6S", home="5H"), "5H-1")) == ["6S 5H"]
    now = position("eight-off", "6H", home="5H KS")
    assert drawn(after(now, "5H-1 KS-2")) == ["6H 5H", "KS"]
    assert names(after(now, "5H-c 4H-c").table.cells[:2]) == "5H 4H"
    assert refusal(now, "5H-2") == "Only a king can fill an empty column."
    assert "only the top card" in refusal(now, "4H-c")
    assert "already on its foundation" in refusal(now, "5H-f")


def test_no_move_follows_a_win():
    won = after(position("eight-off", "KS", home="KC KD KH QS"), "KS-f")
    assert won.table.won
    for move in ("KS-1", "KS-c", "undo", "restart"):
        assert "is won" in refusal(won, move)
