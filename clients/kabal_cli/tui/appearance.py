"""The player's preferences, and the glyphs and colours that follow from them."""

import os
import sys
from dataclasses import dataclass
from typing import Final

from rich.style import Style
from textual.theme import Theme

from kabal_engine.card import RANKS, SUIT_SYMBOLS, SUITS, Card, rank_of, suit_of

from ..storage.preferences import Preferences

THEMES: Final = {
    False: Theme(
        "kabal-dark",
        primary="#e8c468",
        accent="#e8c468",
        foreground="#e9f1ea",
        background="#10402c",
        surface="#0b2f20",
        panel="#0b2f20",
        error="#ff9d8f",
        success="#8fe0a8",
    ),
    True: Theme(
        "kabal-light",
        primary="#17603f",
        accent="#17603f",
        foreground="#16241c",
        background="#cfe5d3",
        surface="#eef6ee",
        panel="#eef6ee",
        error="#a8231b",
        success="#17603f",
        dark=False,
    ),
}


@dataclass(frozen=True)
class Look:
    colour: bool
    ascii: bool
    four_colour: bool
    light: bool

    @classmethod
    def of(cls, preferences: Preferences) -> "Look":
        unicode = "utf" in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
        in_ascii = preferences.ascii or bool(os.environ.get("KABAL_ASCII")) or not unicode
        return cls("NO_COLOR" not in os.environ, in_ascii, preferences.four_colour, preferences.light)

    @property
    def frame(self) -> str:
        """Top left, top right, bottom left, bottom right, across, down, and a card's back."""
        return "++++-|#" if self.ascii else "╭╮╰╯─│░"

    def suit(self, suit: int) -> str:
        """Without colour, the red suits are the hollow or the small ones."""
        if self.ascii:
            return (SUITS if self.colour else "CdhS")[suit]
        return (SUIT_SYMBOLS if self.colour else "♣♢♡♠")[suit]

    def name(self, card: Card, *, narrow: bool = False) -> str:
        rank = RANKS[rank_of(card) - 1]
        return ("10" if rank == "T" and not narrow else rank) + self.suit(suit_of(card))

    def bar(self, done: int, total: int, width: int) -> tuple[str, str]:
        filled = round(width * min(done, total) / max(total, 1))
        full, empty = "#." if self.ascii else "━─"
        return full * filled, empty * (width - filled)

    def paper(self, mark: str) -> Style:
        """A face-up card's background: plain, or marked as `held` or `hinted`."""
        if not self.colour:
            return Style(reverse=bool(mark))
        return Style(color="#9a9a90", bgcolor={"held": "#ffdf7e", "hinted": "#b5e3ff"}.get(mark, "#fcfbf4"))

    def ink(self, suit: int) -> Style:
        inks = (
            ("#0a7a33", "#1455c9", "#c81e2b", "#16161a")
            if self.four_colour
            else ("#16161a", "#c81e2b", "#c81e2b", "#16161a")
        )
        return Style(color=inks[suit] if self.colour else None, bold=True)

    @property
    def back(self) -> Style:
        return Style(color="#8fb2ea", bgcolor="#27488c") if self.colour else Style()

    @property
    def faint(self) -> Style:
        return Style(color="#4d7059" if self.light else "#7fb396") if self.colour else Style()

    @property
    def accent(self) -> Style:
        return Style(color=THEMES[self.light].primary if self.colour else None, bold=True)

    @property
    def alarm(self) -> Style:
        return Style(color=THEMES[self.light].error if self.colour else None, bold=True)
