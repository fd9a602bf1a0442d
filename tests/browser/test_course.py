"""What the lessons and exercises claim, held to the engine and the solver."""

import pytest

from kabal_engine import GAMES
from kabal_engine.autoplay import safe_move
from kabal_engine.card import NO_CARD, PACK, rank_of, suit_of
from scripts.exercises import proofs
from tests.support.optional import program
from tests.support.tables import after


@pytest.fixture(scope="module")
def course():
    return proofs.course(program("node"))


def test_each_solution_wins_and_each_tempting_move_misses_the_goal_and_loses(course):
    assert {it["id"]: fault for it in course["exercises"] if (fault := proofs.fault_of(it))} == {}


def test_an_exercise_whose_moves_change_places_is_found_out(course):
    sound = next(it for it in course["exercises"] if it["id"] == "deepest")
    assert proofs.fault_of({**sound, "solution": [sound["tempting"]]}) == "the solution misses the goal"
    assert proofs.fault_of({**sound, "tempting": sound["solution"][0]}) == "the tempting move is not proved to lose"


@pytest.mark.parametrize("game", ["easthaven", "eight-off"])
def test_every_piece_of_advice_has_an_exercise(course, game):
    assert {it["advice"] for it in course["exercises"] if it["game"] == game} == set(range(len(GAMES[game].advice)))


def test_every_table_holds_one_whole_pack(course):
    steps = [{"game": game, **step} for game, steps in course["lessons"].items() for step in steps if "table" in step]
    for it in (*steps, *course["exercises"]):
        table = proofs.laid(it["game"], it["table"]).table
        home = [card for card in PACK if rank_of(card) <= table.foundations[suit_of(card)]]
        cards = [*b"".join(table.columns), *table.cells, *table.stock, *home]
        assert sorted(card for card in cards if card != NO_CARD) == list(PACK), it["title"]


@pytest.mark.parametrize("game", GAMES)
def test_each_lesson_is_legal_and_autoplay_wins_it(course, game):
    now = None
    for step in course["lessons"][game]:
        now = after(proofs.laid(game, step["table"]) if "table" in step else now, step.get("move", ""))
    while move := safe_move(now):
        now = now.after(move)
    assert now.table.won
