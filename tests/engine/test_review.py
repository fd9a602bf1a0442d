from functools import partial

from kabal_engine import parse_move, play_back
from kabal_engine.review import review, timing
from kabal_engine.solver import Budget, Solution, solve
from tests.support.tables import position

START = position("easthaven", "QH", "QD", "KC QC", stock="KH KD", home="JC JD JH KS")


def played(text):
    moves = [parse_move(move) for move in text.split()]
    return play_back(START, moves).positions, moves


def lost_once_dealt(verdict):
    return lambda table: solve(START.game, table, Budget()) if table.stock else Solution(verdict, ())


def test_it_finds_the_last_position_with_a_win_and_the_move_to_make():
    positions, moves = played("QC-4 deal undo QC-5 undo deal KH-6 KD-7")
    chance = review(positions, moves, lost_once_dealt("unwinnable")).last_chance
    assert (chance.after, str(chance.played), chance.then_lost) == (5, "deal", True)
    assert play_back(positions[5], chance.winning).last.table.won


def test_it_never_calls_a_position_lost_without_proof():
    assert review(*played("QC-4 deal"), lost_once_dealt("unknown")).last_chance.then_lost is False


def test_a_game_given_up_while_it_could_be_won_says_so():
    chance = review(*played("QC-4 deal"), partial(solve, START.game, budget=Budget())).last_chance
    assert (chance.after, chance.played, chance.then_lost) == (2, None, False)


def test_there_is_no_last_chance_when_no_win_was_ever_found():
    assert review(*played("QC-4 deal"), lambda table: Solution("unknown", ())).last_chance is None


def test_timing_shows_the_pauses_and_what_was_taken_back():
    spent = timing(*played("QC-4 undo QC-f KC-f"), [1000, 9000, 9500, 12_000])
    assert spent.longest[:2] == [(2, 8000), (4, 2500)]
    assert spent.undone_ms == 9000
