import pytest

from kabal_cli.text.formatting import columns, inert

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", ["မျှော်", "Ida 🩷", f"Ida {SCOTLAND}", "👨\u200d🔬\n"])
def test_a_name_is_shown_whole(name):
    assert inert(name) == name


def test_what_a_terminal_would_obey_or_hide_is_not():
    assert inert("a\x1b[2J\u202e\r\x9b\U000e0067\ud800") == "a�[2J�����"


def test_columns_line_up_by_what_is_seen():
    assert columns([["🩷", 1], [SCOTLAND, 2], ["李", 3], ["abc", 4]]) == f"🩷   1\n{SCOTLAND}   2\n李   3\nabc  4"
