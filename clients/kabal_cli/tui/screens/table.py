"""The table: the cards, and beside them the clock, the counts and the rivals."""

from typing import ClassVar, Final

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from kabal_engine import Move, Refusal, forced_finish, parse_move
from kabal_engine.card import NAMES
from kabal_engine.shortcuts import stuck
from kabal_protocol.messages import Hint

from ...play.controls import Hand, Playing
from ...text.contests import STUCK, describe_hint
from ...text.formatting import clock
from ..widgets.table_view import Felt
from .base import KabalScreen
from .dialogs import Menu, Notice

KEYS: Final = """\
q w e r t y u i  best move from the column above the key
a s d f g h j k  best move from that cell
space            deal from the stock

1 to 8           pick up a column, and then say where it goes:
    1 to 8         that column      space  its foundation
    c              a free cell      a to k that cell
shift + a to k   pick up a cell's card
v b n m          pick up a foundation's top card

z  undo          shift + z  restart      enter  finish, if forced
.  autoplay      /  hint (in practice)   x  resign
esc  put the card down, or leave         ctrl + c  quit

Click a card for its best move, or drag it where you want it."""


class TableScreen(KabalScreen[str | None]):
    """Subclasses say where the game comes from. It answers what the player wants next."""

    AUTO_FOCUS: ClassVar[str | None] = ""

    def __init__(self) -> None:
        super().__init__()
        self.felt = Felt(self.redraw)
        self.hand: Hand | None = None
        self.remark = ""
        self._hint: Hint | None = None

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.felt
            yield Static(id="lobby")
            yield Static(id="side")
        yield Static(id="status")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.set_interval(0.2, self.tick)
        self.call_after_refresh(self.redraw)

    def on_resize(self) -> None:
        self.set_class(self.size.width >= 120, "wide")
        self.call_after_refresh(self.redraw)

    def sit_down(self, playing: Playing | None) -> None:
        self.hand = self.felt.hand = Hand(playing, autoplay=self.kabal.preferences.autoplay) if playing else None
        self.remark, self._hint = "", None
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.key != "space" and event.character else event.key
        hand, self.remark = self.hand, ""
        event.stop()  # Or it would go on to the dialog that it opens.
        if key == "?":
            self.app.push_screen(Notice("Keys", KEYS))
        elif key == "escape" and not (hand and hand.held is not None):
            self.leave()
        elif hand is None or hand.playing.over:
            self.on_idle_key(key)
        elif key == "escape":
            hand.let_go()
        elif key == "x":
            self.app.push_screen(
                Menu("Resign this game?", {"n": "No, play on", "y": "Yes, resign"}), self._resign_if_sure
            )
        elif key == "/":
            self._ask_for_hint(hand)
        elif key == ".":
            hand.autoplay = not hand.autoplay
            self.kabal.prefer(autoplay=hand.autoplay)
            self.remark = f"Autoplay is {'on' if hand.autoplay else 'off'}."
        else:
            hand.press(key)
        self.redraw()

    def redraw(self) -> None:
        self.felt.display, self.query_one("#lobby").display = bool(self.hand), not self.hand
        if hand := self.hand:
            hand.catch_up()
            self.felt.show(hand.playing.position, self.look, self._hinted_move())
        self.query_one("#status", Static).update(self._status(), layout=False)
        self.query_one("#keys", Static).update(self.key_line(self.keys()), layout=False)
        self.tick()

    def tick(self) -> None:
        side = self.query_one("#side", Static)
        lines = self.side_lines(max(side.content_size.width, 20), side.content_size.height)
        side.update(Text("\n", no_wrap=True, overflow="crop").join(lines), layout=False)

    def keys(self) -> dict[str, str]:
        deal = {"space": "deal"} if self.hand and self.hand.playing.position.game.stock else {}
        return {"q-i": "best move", "1-8": "pick up", **deal, "z": "undo", "x": "resign", "?": "keys"}

    def side_lines(self, width: int, height: int) -> list[Text]:
        if not self.hand:
            return []
        playing, position = self.hand.playing, self.hand.playing.position
        counts = {"Moves": playing.seq, "Home": position.table.home}
        counts |= (
            {"Stock": len(position.table.stock)} if position.game.stock else {"Free cells": position.table.free_cells}
        )
        return [
            Text(position.game.title, self.look.accent),
            self.text(self.subtitle()),
            Text(),
            Text(f"Time{self.time_text():>{width - 4}}", "bold"),
            *(Text(f"{name}{count:>{width - len(name)}}") for name, count in counts.items()),
        ]

    def time_text(self) -> str:
        return clock(self.hand.playing.elapsed_ms if self.hand else 0)

    def subtitle(self) -> str:
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError

    def resign(self) -> None:
        raise NotImplementedError

    def on_idle_key(self, key: str) -> None:
        """A key while there is no game to play."""
        raise NotImplementedError

    async def hint(self) -> Hint:
        raise NotImplementedError

    def _resign_if_sure(self, answer: str | None) -> None:
        if answer == "y" and self.hand and not self.hand.playing.over:
            self.resign()

    @work(exclusive=True, group="hint")
    async def _ask_for_hint(self, hand: Hand) -> None:
        try:
            # Go on along the last hint's line if the player has followed it, so that hints never go in circles.
            self._hint = self._followed_hint(hand) or await self.hint()
            self._hinted_from = hand.playing.position
            self.remark = describe_hint(self._hint)
        except Refusal as refusal:
            self.remark = refusal.message
        self.redraw()

    def _followed_hint(self, hand: Hand) -> Hint | None:
        if self._hint and self._hint.verdict == "won":
            position = self._hinted_from
            for done, move in enumerate(self._hint.moves):
                if position.table == hand.playing.position.table:
                    return self._hint.model_copy(update={"seq": hand.playing.seq, "moves": self._hint.moves[done:]})
                if not position.allows(parse_move(move)):
                    break
                position = position.after(parse_move(move))
        return None

    def _hinted_move(self) -> Move | None:
        current = self._hint and self.hand and self._hint.seq == self.hand.playing.seq
        return parse_move(self._hint.moves[0]) if current and self._hint and self._hint.moves else None

    def _status(self) -> Text:
        hand = self.hand
        if hand and hand.complaint and not hand.playing.over:
            return Text(hand.complaint, self.look.alarm)
        if self.remark or not hand or hand.playing.over:
            return self.text(self.remark)
        if hand.choices:
            return Text(
                f"Which card? Its rank ({' '.join(NAMES[it.card][0] for it in hand.choices)}), or space for all."
            )
        if hand.held is not None:
            cell = ", c for a cell" if hand.playing.position.game.cells else ""
            return Text(f"To which column? Or space for the foundation{cell}.")
        if forced_finish(hand.playing.position):
            return Text("The rest is forced: press enter to finish.", self.look.accent)
        return Text(STUCK * (not hand.playing.awaiting_cards and stuck(hand.playing.position)), self.look.alarm)
