"""The list of tournaments: the player's own, and then the public ones that are coming."""

from typing import ClassVar

from textual.binding import BindingType
from textual.widgets import DataTable

from ...text.language import t, tc
from ...text.tournament_rows import tournaments_rows
from .list_screen import ListScreen


class TournamentsScreen(ListScreen):
    """It leaves the player's wish in `choice`: a tournament's code, or one of `join`, `watch` and `new`."""

    BINDINGS: ClassVar[list[BindingType]] = [("j", "choose('join')"), ("w", "choose('watch')"), ("n", "choose('new')")]
    KEYS: ClassVar[dict[str, str]] = {
        "enter": tc("key", "open"),
        "j": tc("key", "join by code"),
        "w": tc("key", "watch by code"),
        "n": tc("key", "organise a new one"),
    }
    choice: str | None = None

    async def fetch(self, **page: str | None) -> None:
        own = (await self.client.api.tournaments(player=self.client.player.id, limit=50)).tournaments
        public, after = [], None
        while True:
            listed_page = await self.client.api.tournaments(after=after, limit=100)
            public += [it for it in listed_page.tournaments if all(it.code != mine.code for mine in own)]
            if not (after := listed_page.after):
                break
        listed = sorted([*own, *public], key=lambda it: it.state == "finished")
        self.fill(
            t("Tournaments"), tournaments_rows(listed), "" if listed else t("You are in none, and none is listed.")
        )

    def action_choose(self, choice: str) -> None:
        if self.is_current:
            self.choice = choice
            self.dismiss()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.action_choose(self.rows.get_row_at(event.cursor_row)[0].plain)
