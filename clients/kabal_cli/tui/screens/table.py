"""The table: the cards, and beside them the clock, the counts and the rivals."""

from collections.abc import Callable
from functools import partial
from typing import Final

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from kabal_engine import RESTART, forced_finish
from kabal_engine.card import NAMES
from kabal_engine.shortcuts import stuck
from kabal_protocol.messages import Hint

from ...play.controls import Controls, Playing
from ...play.hints import Hints
from ...text.contests import STUCK, describe_hint, title
from ...text.formatting import clock
from ...text.language import t, tc
from ..base_screen import BaseScreen
from ..dialogs import Confirmation, InfoDialog
from ..widgets.table_view import TableView

KEYS: Final = t("""\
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

Click a card for its best move, or drag it where you want it.""")


class TableScreen(BaseScreen[str | None]):
    """Subclasses say where the game comes from. It answers what the player wants next."""

    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.table_view = TableView(self.redraw)
        self.controls: Controls | None = None
        self.remark = ""
        self._hints: Hints | None = None

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.table_view
            yield Static(id="lobby")
            yield Static(id="side")
        yield Static(id="status")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.set_interval(0.2, self.tick)
        self.call_after_refresh(self.redraw)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def show_game(self, playing: Playing | None) -> None:
        self.controls = Controls(playing, autoplay=self.app.settings.preferences.autoplay) if playing else None
        self._hints = Hints(playing, self.hint) if playing else None
        self.remark = ""
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.key != "space" and event.character else event.key
        controls, self.remark = self.controls, ""
        event.stop()  # Or it would go on to the dialog that it opens.
        if key == "?":
            self.app.push_screen(InfoDialog(t("Keys"), KEYS))
        elif key == "escape" and not (controls and controls.held is not None):
            self.leave()
        elif controls is None:
            self.on_lobby_key(key)
        elif controls.playing.over:
            pass  # It was meant for the cards, and the result is about to open.
        elif key == "escape":
            controls.let_go()
        elif key == "x":
            self._confirm(t("Resign this game?"), self.cost_of_resigning(), t("Yes, resign"), self.resign)
        elif key == "Z" and controls.playing.position.allows(RESTART):
            cost = t("That takes back every move. To undo only one, press z without Caps Lock.")
            self._confirm(t("Restart this deal?"), cost, t("Yes, restart"), partial(controls.press, key))
        elif key == "/" and self._hints:
            self._ask_for_hint(self._hints)
        elif key == ".":
            controls.autoplay = not controls.autoplay
            self.app.settings.change(autoplay=controls.autoplay)
            self.remark = t("Autoplay is on.") if controls.autoplay else t("Autoplay is off.")
        else:
            controls.press(key)
        self.redraw()

    def say(self, remark: str) -> None:
        self.remark = remark
        self.redraw()

    def redraw(self) -> None:
        self.table_view.display, self.query_one("#lobby").display = bool(self.controls), not self.controls
        if controls := self.controls:
            controls.catch_up()
            self.table_view.show(
                controls.playing.position, self.appearance, self._hints.move if self._hints else None, controls
            )
        # A long remark borrows the line of keys, so that the cards stay where they are.
        first, *rest = self._status().wrap(self.app.console, max(20, self.size.width - 2)) or [Text()]
        self.query_one("#status", Static).update(first, layout=False)
        second = Text().join(rest) if rest else self.appearance.key_line(self.keys())
        self.query_one("#keys", Static).update(second, layout=False)
        self.tick()

    def tick(self) -> None:
        side = self.query_one("#side", Static)
        lines = self.side_lines(max(side.content_size.width, 20), side.content_size.height)
        side.update(Text("\n", no_wrap=True, overflow="crop").join(lines), layout=False)

    def keys(self) -> dict[str, str]:
        deal = {"space": tc("key", "deal")} if self.controls and self.controls.playing.position.game.stock else {}
        return {
            "q-i": tc("key", "best move"),
            "1-8": tc("key", "pick up"),
            **deal,
            "z": tc("key", "undo"),
            "x": tc("key", "resign"),
            "?": tc("key", "keys"),
        }

    def side_lines(self, width: int, height: int) -> list[Text]:
        if not self.controls:
            return []
        playing, position = self.controls.playing, self.controls.playing.position
        counts = {tc("column", "Moves"): playing.seq, tc("column", "Home"): position.table.home}
        counts |= (
            {t("Stock"): len(position.table.stock)}
            if position.game.stock
            else {t("Free cells"): position.table.free_cells}
        )
        time = tc("column", "Time")
        return [
            Text(title(position.game.id), self.appearance.accent),
            self.appearance.text(self.subtitle()),
            Text(),
            Text(f"{time}{self.time_text():>{width - len(time)}}", "bold"),
            *(Text(f"{name}{count:>{width - len(name)}}") for name, count in counts.items()),
        ]

    def time_text(self) -> str:
        return clock(self.controls.playing.elapsed_ms if self.controls else 0)

    def subtitle(self) -> str:
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError

    def resign(self) -> None:
        raise NotImplementedError

    def standing_remark(self) -> str:
        """Unlike `remark`, it stays when a key is pressed."""
        return ""

    def cost_of_resigning(self) -> str:
        return t("You cannot come back to it.")

    def on_lobby_key(self, key: str) -> None:
        """A key before there are cards."""

    async def hint(self) -> Hint:
        raise NotImplementedError

    def _confirm(self, question: str, cost: str, yes: str, act: Callable[[], None]) -> None:
        asked_about = self.controls

        def answered(answer: str | None) -> None:
            if answer == "yes" and asked_about and asked_about is self.controls and not asked_about.playing.over:
                act()
                self.redraw()

        self.app.push_screen(Confirmation(question, cost, yes=yes), answered)

    @work(exclusive=True, group="hint")
    async def _ask_for_hint(self, hints: Hints) -> None:
        with self.saying_refusals():
            self.say(describe_hint(await hints.next()))

    def _status(self) -> Text:
        controls = self.controls
        if controls and controls.complaint and not controls.playing.over:
            return self.appearance.text(controls.complaint, self.appearance.alarm)
        if not self.remark and not (controls and controls.held is not None) and (standing := self.standing_remark()):
            return self.appearance.text(standing, self.appearance.accent)
        if self.remark or not controls or controls.playing.over:
            return self.appearance.text(self.remark)
        if controls.choices:
            ranks = " ".join(NAMES[it.card][0] for it in controls.choices)
            return Text(t("Which card? Its rank ({ranks}), or space for all.", ranks=ranks))
        if controls.held is not None:
            return Text(
                t("To which column? Or space for the foundation, c for a cell.")
                if controls.playing.position.game.cells
                else t("To which column? Or space for the foundation.")
            )
        if forced_finish(controls.playing.position):
            return Text(t("The rest is forced: press enter to finish."), self.appearance.accent)
        return Text(
            STUCK * (not controls.playing.awaiting_cards and stuck(controls.playing.position)), self.appearance.alarm
        )
