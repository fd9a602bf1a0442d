import pytest

from kabal_cli.play.controls import Controls
from kabal_engine import Position, legal_moves
from kabal_engine.shortcuts import stuck
from tests.support import wins
from tests.support.keys import keys_for, keys_for_line
from tests.support.tables import drawn, names, position
from tests.support.walks import walk


class Local:
    awaiting_cards = over = False
    last_move = None

    def __init__(self, start):
        self.position, self.moves = start, []

    def play(self, move):
        self.position, self.last_move = self.position.after(move), move
        self.moves.append(str(move))


def typed(start, keys, autoplay=False):
    controls = Controls(Local(start), autoplay=autoplay)
    for key in keys.split() if isinstance(keys, str) else keys:
        controls.press(key)
    return controls


def test_every_legal_move_takes_at_most_three_keys():
    for now in (now for seed in range(40) for now in walk(seed, 25)):
        for move in legal_moves(now):
            keys = keys_for(now, move)
            assert len(keys) <= 3
            assert typed(now, keys).playing.position == now.after(move), (move, keys)


@pytest.mark.parametrize(
    ("start", "best"),
    [
        (position("eight-off", "KS AH", "2H"), "AH-f"),
        (position("eight-off", "KS 9H 8H", "TH", "2C"), "9H-2"),
        (position("eight-off", "2C KH QH"), "KH-2"),
        (position("eight-off", "KS 9H"), "9H-c"),
        (position("easthaven", "2C | 9H 8S", "9D", "TC"), "9H-3"),
    ],
)
def test_one_key_makes_a_columns_best_move(start, best):
    assert typed(start, "q").playing.moves == typed(start, "1 1").playing.moves == [best]


def test_a_refused_move_says_why_about_the_card_that_was_meant():
    full = position("eight-off", "9H 8H", "TH", cells="2C 3C 4C 5C 6C 7C 8C 9C")
    assert typed(full, "1 2").complaint == "Moving 2 cards needs 1 free cell, and you have 0."
    assert typed(full, "1 3").complaint == "Only a king can fill an empty column."
    assert typed(full, "a").complaint == "2C has nowhere to go."


def test_autoplay_finishes_what_is_forced_and_does_not_fight_an_undo():
    start = position("eight-off", "2H AH 9S", "KS", home="KC KD")
    controls = typed(start, "1 c z", autoplay=True)
    assert (controls.playing.moves, drawn(controls.playing.position)) == (
        ["9S-c", "AH-f", "2H-f", "undo", "undo", "undo"],
        ["2H AH 9S", "KS"],
    )
    nearly = position("easthaven", "KH QS", "KS QH", home="KC KD JH JS")
    assert typed(nearly, "enter").playing.position.table.won
    assert names(typed(start, "1 c").playing.position.table.columns[0]) == "2H AH"


def test_autoplay_still_waits_after_an_undo_when_the_game_is_opened_again():
    playing = typed(position("eight-off", "2H AH", "KS 9S", home="KC KD"), "1 space z").playing
    Controls(playing, autoplay=True).catch_up()
    assert playing.moves == ["AH-f", "undo"]


async def test_keys_typed_ahead_of_the_servers_answers_are_never_lost(world):
    ada, record = await world.client("ada"), wins.numbered("easthaven")
    run = await ada.practice("easthaven", record.deal)
    controls = Controls(run, autoplay=False)
    ada.listen(lambda _: controls.catch_up())
    for key in keys_for_line(Position.start(record.game, record.deal), record.moves):
        controls.press(key)
    assert 0 < run.seq < len(record.moves)
    assert (await ada.finish(run)).outcome == "won"


def test_stuck_means_that_nothing_but_take_backs_and_idle_moves_are_left():
    assert stuck(position("easthaven", *(f"2{suit} K{suit}" for suit in "CDHS"), "9C", "9S", "5C", home="AC"))
    assert not stuck(position("easthaven", "2C KC", stock="9D"))
    assert not stuck(position("eight-off", "AC 9S"))
