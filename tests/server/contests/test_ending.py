"""How a run ends, with no socket and no database."""

import pytest

from kabal_server.contests.contest import LoggedMove, Run

LOG = [LoggedMove("AS-f", 100, 51), LoggedMove("KS-f", 900, 52)]


def ending(log, now, limit_at=2000, due_at=None):
    run = Run("r", "c", "p", 1, 0, starts_at=1000, limit_at=limit_at, due_at=due_at or limit_at)
    outcome, ms, score = run.stopped(now, "resigned").ending(log)
    return outcome, ms, score.foundation


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"log": LOG, "now": 9000}, ("won", 900, 52)),
        ({"log": LOG[:1], "now": 1500}, ("resigned", 500, 51)),
        ({"log": LOG[:1], "now": 9000}, ("timeout", 1000, 51)),
        ({"log": LOG[:1], "now": 9000, "due_at": 1600}, ("abandoned", 600, 51)),
        ({"log": LOG, "now": 9000, "limit_at": 1899}, ("timeout", 899, 51)),
        ({"log": [], "now": 500}, ("resigned", 0, 0)),
    ],
)
def test_a_win_or_a_deadline_that_came_first_takes_precedence(given, expected):
    assert ending(**given) == expected
