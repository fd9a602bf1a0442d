"""The widget that shows a table, and takes clicks and drags."""

from collections.abc import Callable

from textual import events
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from kabal_engine import Move, Position
from kabal_engine.card import NO_CARD, UNKNOWN, suit_of
from kabal_engine.rules import CELL, FOUNDATION, STOCK

from ...play.controls import Controls, keys_of
from ..appearance import Appearance
from .canvas import Canvas
from .layout import Layout, Spot, lay_out


class TableView(Widget):
    ALLOW_SELECT = False

    def __init__(self, on_played: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._controls: Controls | None = None
        self.laid_out: Layout | None = None
        self._on_played = on_played
        self._view: tuple[Position, Appearance, Move | None] | None = None
        self._strips: list[Strip] | None = None
        self._grabbed: tuple[Spot, Offset] | None = None
        self._dragged = Offset()

    def show(
        self,
        position: Position,
        appearance: Appearance,
        pointed_out: Move | None = None,
        controls: Controls | None = None,
    ) -> None:
        """Without `controls`, the cards can only be looked at."""
        self._controls = controls
        self._view = position, appearance, pointed_out
        self._redraw()

    def on_resize(self) -> None:
        self._redraw()

    def render_line(self, y: int) -> Strip:
        if self._strips is None:
            self._strips = self._paint()
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, self.rich_style)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._controls and self.laid_out and (spot := self.laid_out.spot_at(event.x, event.y)):
            self._grabbed, self._dragged = (spot, event.offset), Offset()
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grabbed and self._grabbed[0].card not in (NO_CARD, UNKNOWN):
            self._dragged = event.offset - self._grabbed[1]
            self._redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        grabbed, self._grabbed = self._grabbed, None
        self.release_mouse()
        if grabbed and self._controls and self.laid_out:
            spot, pile = grabbed[0], self.laid_out.pile_at(event.x, event.y)
            if pile == spot.pile and spot.region.grow((0, 1, 0, 1)).contains(event.x, event.y):
                self._controls.tap(spot.pile, spot.card)
            elif pile not in (None, spot.pile) and pile is not None and spot.card not in (NO_CARD, UNKNOWN):
                self._controls.drop(spot.card, pile)
            self._on_played()

    def _redraw(self) -> None:
        if self._view:
            self.laid_out = lay_out(self._view[0].game, self._view[0].table, *self.size)
        self._strips = None
        self.refresh()

    def _paint(self) -> list[Strip]:
        if not (self._view and self.laid_out):
            return []
        position, appearance, pointed_out = self._view
        canvas = Canvas(*self.size, self.rich_style, appearance)
        for pile, label in self.laid_out.labels.items():
            text = keys_of(pile) if self._controls else str(pile + 1) * (pile < CELL)
            style = appearance.accent if self._controls and pile == self._controls.held else appearance.faint
            canvas.write(label.x, label.y, text.center(label.width), style)
        held, lifted = self._controls.held_cards if self._controls else b"", self._lifted()
        for spot in self.laid_out.spots:
            if spot not in lifted:
                canvas.card(spot, "held" if spot.card in held else "hinted" * _concerns(pointed_out, spot))
            if spot.pile == STOCK and position.table.stock:
                middle = spot.region.y + spot.region.height // 2
                canvas.write(
                    spot.region.x + spot.region.width // 2 - 2,
                    middle,
                    f" {len(position.table.stock):>2} ",
                    appearance.back,
                )
        for spot in lifted:
            canvas.card(spot._replace(region=spot.region.translate(self._dragged)), "held")
        return canvas.strips()

    def _lifted(self) -> list[Spot]:
        if not (self._grabbed and self._dragged and self.laid_out):
            return []
        pile = [spot for spot in self.laid_out.spots if spot.pile == self._grabbed[0].pile]
        return pile[pile.index(self._grabbed[0]) :] if self._grabbed[0] in pile else []


def _concerns(move: Move | None, spot: Spot) -> bool:
    if move is None or move.kind in ("undo", "restart"):
        return False
    if move.kind == "deal":
        return spot.pile == STOCK
    target = {"column": move.place, "foundation": FOUNDATION + suit_of(move.card)}.get(move.kind)
    return spot.card == move.card or (spot.pile == target and not spot.covered)
