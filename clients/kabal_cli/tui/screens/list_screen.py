"""What the screens of rows share: a heading, rows fetched from the server, a remark and the keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import DataTable, Static

from kabal_client import Client
from kabal_engine import Refusal

from ...text.formatting import Rows
from ...text.language import t, tc
from ...text.server_words import refusal_text, sentence_text
from ..appearance import Appearance
from ..base_screen import BaseScreen
from .replay import open_replay


class ListScreen(BaseScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]
    KEYS: ClassVar[dict[str, str]]

    def __init__(self, appearance: Appearance, client: Client) -> None:
        super().__init__()
        self.appearance, self.client = appearance, client
        self.rows: DataTable[Text] = DataTable(cursor_type="row")

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        yield self.rows
        yield Static(id="status")
        yield Static(
            self.appearance.key_line({**self.keys(), "esc": tc("key", "back")}, self.app.size.width - 2), id="keys"
        )

    def keys(self) -> dict[str, str]:
        return self.KEYS

    def on_mount(self) -> None:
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
        self.run_worker(open_replay(self.app, self.appearance, self.client.api, run))

    def say(self, remark: str) -> None:
        self.query_one("#status", Static).update(self.appearance.text(remark))

    @contextmanager
    def saying_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.say(refusal_text(refusal))

    def connection_trouble(self) -> str:
        """While it is not connected."""
        state = self.client.state
        return (
            refusal_text(state.failure) if state.failure else sentence_text(state.pause_message) or t("Reconnecting…")
        )
