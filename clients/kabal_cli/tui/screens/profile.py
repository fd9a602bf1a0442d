"""A player's profile, with their history."""

from typing import ClassVar

from textual.binding import BindingType
from textual.widgets import DataTable

from kabal_client import Client
from kabal_protocol.messages import History

from ...text.contests import TIME_NOTE, needs_time_note, why_it_does_not_count
from ...text.listings import describe_profile, history_rows
from ..appearance import Appearance
from .list_screen import ListScreen


class ProfileScreen(ListScreen):
    BINDINGS: ClassVar[list[BindingType]] = [("n", "older"), ("p", "newer")]
    KEYS: ClassVar[dict[str, str]] = {"enter": "replay", "n": "older", "p": "newer"}

    def __init__(self, appearance: Appearance, client: Client, player_id: str) -> None:
        super().__init__(appearance, client)
        self._player = player_id
        self.history: History | None = None
        self._remark = ""

    async def fetch(self, **page: str | None) -> None:
        client, after, before = self.client, page.get("after"), page.get("before")
        own = self._player == client.player.id
        heading, _, detail = describe_profile(await client.api.profile(self._player)).partition("\n")
        self.history = await (
            client.account.history(after=after, before=before, untouched=False)
            if own
            else client.api.history(self._player, after=after, before=before)
        )
        # Without the run's id, and in a narrow window without the time of day.
        rows = [
            [row[0][5:10] if index and self.size.width < 110 else row[0], *row[1:-1]]
            for index, row in enumerate(history_rows(self.history))
        ]
        remark = TIME_NOTE * needs_time_note(self.history.runs) if self.history.runs else "No runs yet."
        if not own:
            tallies = (await client.api.versus(client.player.id, self._player)).games
            totals = [sum(getattr(it, name) for it in tallies) for name in ("wins", "draws", "losses")]
            remark = "Against them you have won {}, drawn {} and lost {}.".format(*totals)
        self._remark = remark
        self.fill(heading, rows, remark, detail)

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if self.history and event.cursor_row < len(self.history.runs):
            self.say(why_it_does_not_count(self.history.runs[event.cursor_row]) or self._remark)

    def action_older(self) -> None:
        if self.history and self.history.after:
            self.load(after=self.history.after)

    def action_newer(self) -> None:
        self.load(before=self.history.before if self.history else None)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if self.history and self.history.runs:
            run = self.history.runs[event.cursor_row]
            if run.code and not run.closed:
                self.say(f"Still open: kabal challenge --join {run.code}")
            else:
                self.view_replay(run.run)
