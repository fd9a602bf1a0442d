"""What every screen has: a way to the app, and text that stays text."""

from typing import TYPE_CHECKING, TypeVar, cast

from rich.cells import set_cell_size
from rich.text import Text
from textual.screen import Screen

from kabal_protocol.parts import Entrant

from ...text.contests import labelled
from ...text.formatting import inert
from ..appearance import Look

if TYPE_CHECKING:
    from ..app import KabalApp

T = TypeVar("T")


class KabalScreen(Screen[T]):
    @property
    def kabal(self) -> "KabalApp":
        return cast("KabalApp", self.app)

    @property
    def look(self) -> Look:
        return self.kabal.look

    def text(self, words: str) -> Text:
        """Never read as markup."""
        return Text(inert(words.replace("…", "...") if self.look.ascii else words))

    def key_line(self, keys: dict[str, str]) -> Text:
        parts = [Text.assemble((key, self.look.accent), f" {does}") for key, does in keys.items()]
        return Text("  ", no_wrap=True, overflow="crop").join(parts)

    def progress_lines(self, player: Entrant, width: int) -> list[Text]:
        """Their name and how they stand, and a bar of their cards home."""
        state = {None: "", "won": "won", "resigned": "quit", "timeout": "time", "abandoned": "left"}[player.outcome]
        tail = f"{' [bot]' * player.bot} {state}".rstrip()
        name = set_cell_size(inert(player.name), width - len(tail)).rstrip() + tail if tail else inert(labelled(player))
        done, left = self.look.bar(player.foundation, 52, width - 3)
        bar = Text.assemble((done, self.look.accent), (left, self.look.faint), f"{player.foundation:>3}")
        return [Text(set_cell_size(name, width)), bar]
