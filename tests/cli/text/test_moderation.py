"""Held and struck runs in a terminal's words."""

import pytest

from kabal_cli.text.contests import describe_finish, describe_progress, describe_standings
from kabal_protocol.parts import Entrant, Standing


@pytest.mark.parametrize(("status", "mark"), [("held", "under review"), ("struck", "struck")])
def test_a_stranger_is_shown_the_mark_of_a_run_that_does_not_count_and_no_word_of_a_reason(status, mark):
    won = {"name": "ada", "outcome": "won", "foundation": 52, "moves": 90, "status": status}
    run = Standing(contest="c", run="r", player="p", ms=1000, rank=1, **won)
    for shown in (describe_finish(run), describe_standings([run]), describe_progress([Entrant(id="p", **won)])):
        assert mark in shown and "reason" not in shown
