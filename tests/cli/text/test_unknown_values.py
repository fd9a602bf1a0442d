"""A value that a later server adds is shown as it is."""

from kabal_cli.text.contests import how_it_ended, short_outcome, standings_rows
from kabal_cli.text.listings import describe_board
from kabal_protocol.messages import Leaderboard
from kabal_protocol.parts import Standing


def test_an_unknown_outcome_and_status():
    standing = Standing(
        run="r",
        contest="c",
        player="p",
        name="ada",
        outcome="forfeited",
        status="appealed",
        ms=1,
        moves=2,
        foundation=3,
        rank=1,
    )
    assert how_it_ended(standing) == "forfeited with 3 cards home"
    assert standings_rows([standing])[1][2] == "forfeited (appealed)"
    assert list(map(short_outcome, [None, "won", "resigned", "forfeited"])) == ["", "won", "quit", "forfeited"]


def test_an_unknown_board_of_an_unknown_game():
    board = Leaderboard(game="spider", board="season", date=None, total=0, entries=[], before=None, after=None)
    assert describe_board(board) == "spider: season\nNobody yet.\n"
