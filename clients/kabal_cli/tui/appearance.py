"""The glyphs, colours and styled text that follow from the player's preferences and terminal."""

import os
from dataclasses import dataclass
from typing import Final

from rich.cells import set_cell_size
from rich.style import Style
from rich.text import Text
from textual.theme import Theme

from kabal_engine.card import RANKS, SUIT_SYMBOLS, SUITS, Card, rank_of, suit_of
from kabal_protocol.parts import Entrant

from ..storage.preferences import Preferences
from ..text.contests import labelled, short_outcome
from ..text.formatting import inert
from ..text.language import tc
from ..text.output import ascii_only
from ..text.words import in_words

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
_KEY_NAMES: Final = {
    "space": tc("name of a key", "space"),
    "left/right": tc("name of a key", "left/right"),
    "up/down": tc("name of a key", "up/down"),
}


@dataclass(frozen=True)
class Appearance:
    colour: bool
    ascii: bool
    four_colour: bool
    light: bool

    @classmethod
    def of(cls, preferences: Preferences) -> "Appearance":
        in_ascii = preferences.ascii or ascii_only()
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

    def text(self, plain: str, style: Style | str = "") -> Text:
        """Never read as markup."""
        return Text(inert(plain.replace("…", "...").replace("–", "-") if self.ascii else plain), style)

    def key_line(self, keys: dict[str, str], width: int | None = None) -> Text:
        """With a `width`, the keys that do not fit go on a further line."""
        parts = [Text.assemble((_KEY_NAMES.get(key, key), self.accent), f" {does}") for key, does in keys.items()]
        lines: list[Text] = []
        for part in parts:
            if lines and (width is None or lines[-1].cell_len + 2 + part.cell_len <= width):
                lines[-1] = Text("  ").join([lines[-1], part])
            else:
                lines.append(part)
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def progress_cells(self, player: Entrant, width: int) -> list[str]:
        return [labelled(player), "".join(self.bar(player.foundation, 52, width)), str(player.foundation)]

    def progress_lines(self, player: Entrant, width: int) -> list[Text]:
        """Their name and how they stand, and a bar of their cards home."""
        state = short_outcome(player.outcome) if player.status == "ok" else in_words(player.status)
        tail = f"{' [bot]' * player.bot} {state}".rstrip()
        name = set_cell_size(inert(player.name), width - len(tail)).rstrip() + tail if tail else inert(labelled(player))
        done, left = self.bar(player.foundation, 52, width - 3)
        bar = Text.assemble((done, self.accent), (left, self.faint), f"{player.foundation:>3}")
        return [Text(set_cell_size(name, width)), bar]
