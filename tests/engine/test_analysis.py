"""A verdict on every position, the moves that gave a win away, and choice against luck."""

from functools import partial
from itertools import count

import pytest

from kabal_engine import GAMES, Position, parse_move, play_back
from kabal_engine.review import analyse
from kabal_engine.review.luck import SHUFFLES, Shuffles, cause_of, unseen_in
from kabal_engine.solver import Budget, solve
from tests.support import wins
from tests.support.tables import names, position
from tests.support.tour_review import LOST_GAME

LOST = LOST_GAME["moves"]
EIGHT_OFF = Position.start(GAMES["eight-off"], LOST_GAME["deal"])


def analysed(start, text, budget=None):
    moves = [parse_move(move) for move in text.split()]
    playback = play_back(start, moves)
    assert playback.refusal is None
    return playback.positions, analyse(playback.positions, moves, budget or Budget(20_000))


def letters(found):
    return "".join(verdict[0] for verdict in found.verdicts)


def test_every_verdict_is_what_a_search_of_that_position_gives():
    positions, found = analysed(EIGHT_OFF, f"{LOST} undo undo QS-c restart 5D-c")
    searched = [solve(it.game, it.table, Budget()).verdict for it in positions]
    assert found.verdicts == [{"won": "winnable", "unwinnable": "lost"}[it] for it in searched]


def test_the_losing_move_comes_with_a_win_in_its_place():
    positions, found = analysed(EIGHT_OFF, LOST)
    (turn,) = found.turns
    assert (turn.move, turn.taken_back, turn.odds, found.finish) == (20, False, None, ())
    assert play_back(positions[19], turn.better).last.table.won


@pytest.mark.parametrize("back", ["undo", "restart"])
def test_a_losing_move_that_was_taken_back_did_not_lose_the_game(back):
    positions, found = analysed(EIGHT_OFF, f"{LOST} {back}")
    assert (letters(found)[-3:], [(it.move, it.taken_back) for it in found.turns]) == ("wlw", [(20, True)])
    assert play_back(positions[-1], found.finish).last.table.won


def test_a_move_is_numbered_as_it_was_played_the_last_time():
    _, found = analysed(EIGHT_OFF, f"{LOST} undo KD-c")
    assert [(it.move, it.taken_back) for it in found.turns] == [(20, True), (22, False)]


def test_a_won_game_is_offered_a_shorter_win():
    record = wins.numbered("eight-off")
    start = Position.start(record.game, record.deal)
    positions, found = analysed(start, " ".join([wins.line(record)[0], "undo"] * 20 + wins.line(record)))
    assert (set(found.verdicts), found.turns, found.finish) == ({"winnable"}, [], ())
    assert len(found.shorter) < len(positions) - 1
    assert play_back(start, found.shorter).last.table.won


def test_with_no_time_it_cannot_tell_and_claims_nothing():
    _, found = analysed(EIGHT_OFF, f"{LOST} undo", Budget(seconds=0, clock=count().__next__))
    assert (set(found.verdicts), found.turns, found.finish) == ({"unknown"}, [], ())


def test_dealing_over_a_useful_move_is_a_bad_choice():
    positions, found = analysed(Position.start(GAMES["easthaven"], 5002), "QS-4 deal JD-3 5H-7 4C-7 deal", Budget())
    (turn,) = found.turns
    assert (turn.move, turn.odds.cause, turn.odds.unseen, turn.odds.shuffles) == (6, "choice", 36, SHUFFLES)
    assert play_back(positions[5], turn.better).last.table.won


def test_a_move_that_does_as_well_on_other_shuffles_is_bad_luck():
    moves = "AH-f 5C-2 3H-1 6H-4 deal deal AD-f 6C-5 6S-2 deal AC-f 7C-4 "
    moves += "8H-7 6D-7 JH-2 3C-3 QS-6 5H-2 deal AS-f 2S-f 4C-3 3D-3 8C-4"
    (turn,) = analysed(Position.start(GAMES["easthaven"], 5010), moves, Budget())[1].turns
    assert (turn.move, turn.odds.cause) == (24, "luck")


def test_the_odds_do_not_depend_on_where_the_unseen_cards_lay():
    one, other = (
        position("easthaven", f"{first} | QH", f"{second} | QD", stock=stock, home="KC TD TH KS")
        for first, second, stock in (("JH", "KD", "KH JD"), ("JD", "KH", "JH KD"))
    )
    odds = [
        Shuffles(
            it.game, it.table, unseen_in([it.table]), partial(solve, it.game, budget=Budget()), lambda: False
        ).odds(parse_move("deal"), [parse_move("QH-3"), parse_move("QD-4")])
        for it in (one, other)
    ]
    assert odds[0] == odds[1]
    assert (odds[0].unseen, odds[0].steps) == (4, 1)


def test_a_card_that_an_undo_covered_again_has_been_seen():
    start = position("easthaven", "JH | QH", "KD | QD", stock="KH JD", home="KC TD TH KS")
    tables = [it.table for it in play_back(start, map(parse_move, ["deal", "undo"])).positions]
    assert names(sorted(unseen_in(tables))) == "JH KD"


@pytest.mark.parametrize(
    ("gained", "lost", "unsettled", "cause"),
    [
        (5, 0, 0, "choice"),
        (4, 0, 0, "unclear"),
        (9, 5, 0, "unclear"),
        (7, 6, 0, "luck"),
        (0, 9, 0, "luck"),
        (0, 0, 30, "unclear"),
    ],
)
def test_only_a_lead_beyond_chance_is_a_bad_choice(gained, lost, unsettled, cause):
    pairs = [("unwinnable", "won")] * gained + [("won", "unwinnable")] * lost + [("unknown", "unknown")] * unsettled
    assert cause_of(pairs + [("won", "won")] * (SHUFFLES - len(pairs))) == cause
