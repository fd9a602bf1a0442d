import pickle
import tracemalloc

import pytest

from kabal_engine import GAMES, RESTART, UNDO, Position, parse_move, play_back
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


def test_a_long_game_is_taken_back_step_by_step_and_its_trail_is_still_bytes():
    moves = [parse_move(f"TC-c{5 + number % 3}") for number in range(700)]
    positions = play_back(Position.start(GAMES["eight-off"], 1), moves).positions
    now = positions[-1]
    assert (type(now.trail), len(now.trail)) == (bytes, 4 * 700)
    rebuilt = Position(now.game, now.table, now.opening, trail=now.trail)
    assert pickle.loads(pickle.dumps(now)) == rebuilt == now
    assert hash(rebuilt) == hash(now)
    for earlier in reversed(positions[:-1]):
        now = now.after(UNDO)
        assert now == earlier
    assert not now.allows(UNDO)


def test_a_card_shown_long_ago_still_forbids_a_restart_without_peeking():
    start = position("easthaven", "3C | 7H", "8S", "8C", undo="no-peek")
    now = after(start, "7H-2 " + "7H-3 7H-2 " * 300)
    assert (now.allows(UNDO), now.allows(RESTART)) == (True, False)


def test_ten_times_the_moves_take_about_ten_times_the_memory():
    def peak(count):
        tracemalloc.start()
        play_back(Position.start(GAMES["eight-off"], 1), (parse_move(f"TC-c{5 + it % 2}") for it in range(count)))
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(10_000) < 12 * peak(1000)
