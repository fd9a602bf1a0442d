"""What the screens of rows share: a heading, rows fetched from the server, a remark and the keys."""

from typing import ClassVar, TypeVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.widgets import DataTable, Static

from kabal_client import Client

from ...text.formatting import Rows
from ...text.language import t, tc
from ...text.server_words import refusal_text, sentence_text
from ..base_screen import BaseScreen
from ..dialogs import Dialogs
from .replay import open_replay

T = TypeVar("T")


class ListScreen(BaseScreen[T | None]):
    """It answers what the player has chosen, if that is for another screen to open."""

    BINDINGS = [("escape", "dismiss")]
    KEYS: ClassVar[dict[str, str]]

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.rows: DataTable[Text] = DataTable(cursor_type="row")

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        yield self.rows
        yield Static(id="status")
        yield Static(id="keys")

    def show_keys(self) -> None:
        line = self.appearance.key_line({**self.keys(), "esc": tc("key", "back")}, self.app.size.width - 2)
        self.query_one("#keys", Static).update(line)

    def keys(self) -> dict[str, str]:
        return self.KEYS

    def on_mount(self) -> None:
        self.show_keys()
        self.call_after_refresh(self.load)

    @work(exclusive=True, group="load")
    async def load(self, **page: str | None) -> None:
        with self.saying_refusals():
            await self.fetch(**page)

    async def fetch(self, **page: str | None) -> None:
        raise NotImplementedError

    def fill(self, heading: str, rows: Rows, remark: str, detail: str = "") -> None:
        top = self.appearance.text(heading, self.appearance.accent)
        self.query_one("#heading", Static).update(
            Text("\n\n").join([top, self.appearance.text(detail)]) if detail else top
        )
        cursor = self.rows.cursor_row
        self.rows.clear(columns=True)
        cells = [[self.appearance.text(cell) for cell in row] for row in rows]
        # The table measures its columns only when it is idle, and keeps any row that it has drawn before that.
        for column in zip(*cells, strict=True):
            self.rows.add_column(column[0], width=max(cell.cell_len for cell in column))
        self.rows.add_rows(cells[1:])
        self.rows.move_cursor(row=cursor)
        self.rows.show_header = len(rows) > 1
        self.say(remark)

    def view_replay(self, run: str) -> None:
        self.run_worker(open_replay(Dialogs(self.app), self.client.api, run))

    def action_choose(self, choice: T | None) -> None:
        if choice and self.is_current:
            self.dismiss(choice)

    def say(self, remark: str) -> None:
        self.query_one("#status", Static).update(self.appearance.text(remark))

    def connection_trouble(self) -> str:
        """While it is not connected."""
        state = self.client.state
        return (
            refusal_text(state.failure) if state.failure else sentence_text(state.pause_message) or t("Reconnecting…")
        )
