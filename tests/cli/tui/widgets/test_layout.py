import itertools

import pytest
from rich.style import Style

from kabal_cli.tui.appearance import Appearance
from kabal_cli.tui.widgets.canvas import Canvas
from kabal_cli.tui.widgets.layout import lay_out
from kabal_engine.card import NAMES
from tests.support.tables import position

TABLE_AT_80_BY_24 = (58, 22)


def painted(now, size, appearance):
    canvas = Canvas(*size, Style(), appearance)
    for spot in lay_out(now.game, now.table, *size).spots:
        canvas.card(spot)
    return canvas.strips()


@pytest.mark.parametrize("size", [TABLE_AT_80_BY_24, (78, 28), (110, 34), (110, 43), (200, 60)])
@pytest.mark.parametrize(("game", "longest"), [("eight-off", 18), ("easthaven", 52)])
def test_every_card_of_the_longest_column_can_be_read_and_pointed_at(game, longest, size):
    """Eight Off: five cards under a king's whole suit. Easthaven: every deal can start another sequence."""
    for length in range(1, longest + 1):
        now = position(game, " ".join(NAMES[:length]), "", "")
        layout = lay_out(now.game, now.table, *size)
        lines = [strip.text for strip in painted(now, size, Appearance(True, True, False, False))]
        for spot in (spot for spot in layout.spots if spot.pile == 0):
            x, y, width, height = spot.region
            assert NAMES[spot.card] in "".join(line[x : x + width] for line in lines[y : y + height]).replace("10", "T")
        assert [spot.card for spot in layout.spots if spot.pile == 0] == list(range(length))
        assert all(spot.region.right <= size[0] and spot.region.bottom <= size[1] for spot in layout.spots)
        assert not any(one.region.overlaps(other.region) for one, other in itertools.combinations(layout.spots, 2))


def test_suits_differ_in_every_look_and_the_four_colour_pack_has_four():
    for colour, in_ascii in itertools.product([True, False], repeat=2):
        appearance = Appearance(colour, in_ascii, False, False)
        assert len({appearance.suit(suit) for suit in range(4)}) == 4
    inks = [{Appearance(True, False, four, False).ink(suit) for suit in range(4)} for four in (False, True)]
    assert list(map(len, inks)) == [2, 4]


def test_ascii_and_no_colour_are_kept_to():
    strips = painted(
        position("easthaven", "2C | KH", stock="AS", home="3D"), TABLE_AT_80_BY_24, Appearance(False, True, True, False)
    )
    assert all(strip.text.isascii() for strip in strips)
    assert not any(segment.style.color or segment.style.bgcolor for strip in strips for segment in strip)
