from kabal_engine import forced_finish, safe_move
from tests.support.tables import position


def test_easthaven_takes_only_cards_on_which_nothing_could_be_built():
    assert str(safe_move(position("easthaven", "AH"))) == "AH-f"
    assert safe_move(position("easthaven", "5H", home="4H 4S 3C")) is None
    assert str(safe_move(position("easthaven", "5H", home="4H 4S 4C"))) == "5H-f"
    assert safe_move(position("easthaven", "2H", home="AH AS")) is None


def test_eight_off_takes_any_card_that_fits():
    assert str(safe_move(position("eight-off", "KS", cells="9H", home="8H"))) == "9H-f"
    assert safe_move(position("eight-off", "9H KS", home="8H")) is None


def test_the_finish_is_forced_only_when_foundation_moves_alone_win():
    home = "KC KD JH JS"
    assert (
        " ".join(map(str, forced_finish(position("easthaven", "KH QS", "KS QH", home=home)))) == "QH-f QS-f KH-f KS-f"
    )
    assert forced_finish(position("easthaven", "QS KH", "QH KS", home=home)) == []
    assert forced_finish(position("easthaven", "KH | QS", "KS QH", home=home)) == []
    assert forced_finish(position("easthaven", "QS", "KS QH", stock="KH", home=home)) == []
