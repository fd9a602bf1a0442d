import pytest

from kabal_engine import GAMES
from kabal_engine.grading import grade_of, hasty_cards_home

# Grades are stored, so a change to the solver that moves these would mix two measures in one database.
PINNED = [
    ("easthaven", 3, 36.1, "easy"),
    ("easthaven", 6, 24.8, "medium"),
    ("easthaven", 1, 9.1, "hard"),
    ("eight-off", 2, 40.9, "easy"),
    ("eight-off", 7, 15.3, "medium"),
    ("eight-off", 1, 4.8, "hard"),
]


@pytest.mark.parametrize(("game", "deal", "cards_home", "grade"), PINNED)
def test_a_deal_has_the_same_grade_everywhere(game, deal, cards_home, grade):
    assert (round(hasty_cards_home(GAMES[game], deal), 1), grade_of(GAMES[game], deal)) == (cards_home, grade)
