from datetime import datetime

import pytest
import segno

from kabal_cli.text.parsing import read_deal_list, read_start
from kabal_cli.text.qr_code import qr_code
from kabal_engine import Refusal

NOW = datetime.fromisoformat("2030-03-14 18:00")


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("19:30", "2030-03-14 19:30"),
        (" 19.30 ", "2030-03-14 19:30"),
        ("9:00", "2030-03-15 09:00"),
        ("+10", "2030-03-14 18:10"),
        ("'2030-04-01 19:30'", "2030-04-01 19:30"),
        ("2030-04-01t19:30z", "2030-04-01 19:30+00:00"),
    ],
)
def test_a_start_is_read_in_local_time(typed, moment):
    assert read_start(typed, NOW) == datetime.fromisoformat(moment).timestamp() * 1000


@pytest.mark.parametrize("typed", ["", "25:00", "2030-04-01", "soon", "-5", "0001-01-01 00:00"])
def test_anything_else_is_no_start(typed):
    with pytest.raises(Refusal, match="is not a time"):
        read_start(typed, NOW)


def test_deals_are_read_however_they_are_separated():
    assert [read_deal_list(it) for it in ("7,8, 9", "7 #8;9,", "Secret")] == [[7, 8, 9], [7, 8, 9], []]


def test_the_qr_code_draws_every_module():
    link = "https://kabal.example/j/9WQ4K7F"
    lines = qr_code(link).plain.split("\n")
    drawn = [[block not in light for block in line] for line in lines for light in ("█▀", "█▄")]
    assert drawn[:-1] == [list(map(bool, row)) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
