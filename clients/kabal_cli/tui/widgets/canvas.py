"""Draws cards as characters."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from kabal_engine.card import NO_CARD, UNKNOWN, suit_of
from kabal_engine.rules import FOUNDATION, STOCK

from ..appearance import Appearance
from .layout import Spot


class Canvas:
    def __init__(self, width: int, height: int, ground: Style, appearance: Appearance) -> None:
        self._cells = [[(" ", ground)] * width for _ in range(height)]
        self._ground, self._look = ground, appearance

    def strips(self) -> list[Strip]:
        return [
            Strip([Segment("".join(char for char, _ in run), style) for style, run in groupby(row, lambda it: it[1])])
            for row in self._cells
        ]

    def write(self, x: int, y: int, text: str, style: Style) -> None:
        if 0 <= y < len(self._cells):
            row, style = self._cells[y], self._ground + style
            for column, char in enumerate(text, x):
                if 0 <= column < len(row):
                    row[column] = char, style

    def card(self, spot: Spot, mark: str = "") -> None:
        appearance, (x, y, width, height) = self._look, spot.region
        if spot.card == NO_CARD:
            self._frame(spot, " ", appearance.accent if mark else appearance.faint)
            if FOUNDATION <= spot.pile < STOCK:
                self.write(x + width // 2, y + height // 2, appearance.suit(spot.pile - FOUNDATION), appearance.faint)
            return
        if spot.card == UNKNOWN:
            self._frame(spot, appearance.frame[6], appearance.paper(mark) if mark else appearance.back)
            return
        paper = appearance.paper(mark)
        ink, name, pip = (
            paper + appearance.ink(suit_of(spot.card)),
            appearance.name(spot.card),
            appearance.suit(suit_of(spot.card)),
        )
        self._frame(spot, " ", paper)
        if width < 5:
            self.write(x, y, appearance.name(spot.card, narrow=True), ink)
        elif height >= 5 or (spot.covered and height == 2):
            self.write(x + 1, y + 1, f"{name:<{width - 3}}{pip}", ink)
        else:
            self.write(x + 1, y, name, ink)
        if height >= 3:
            self.write(x + width // 2, y + height // 2, pip, ink)
        if height >= 5:
            self.write(x + 1, y + height - 2, f"{pip}{name:>{width - 3}}", ink)

    def _frame(self, spot: Spot, fill: str, style: Style) -> None:
        top_left, top_right, bottom_left, bottom_right, across, down, _ = list(self._look.frame)
        x, y, width, height = spot.region
        inner = width - 2
        if width < 5:
            rows = [fill * width]
        elif height == 1 and not spot.covered:
            rows = [f"[{fill * inner}]"]
        else:
            rows = [top_left + (fill if height == 1 and fill != " " else across) * inner + top_right]
            rows += [down + fill * inner + down] * (height - 1)
            if not spot.covered:
                rows[-1] = bottom_left + across * inner + bottom_right
        for offset, row in enumerate(rows):
            self.write(x, y + offset, row, style)
