"""The list of tournaments: the player's own, and then the public ones that are coming."""

from functools import partial

from textual.widgets import DataTable

from kabal_client.api import every_page

from ...text.language import t, tc
from ...text.tournament_rows import tournaments_rows
from .list_screen import ListScreen


class TournamentsScreen(ListScreen[str]):
    """It answers a tournament's code, or one of `join`, `watch` and `new`."""

    BINDINGS = [("j", "choose('join')"), ("w", "choose('watch')"), ("n", "choose('new')")]
    KEYS = {
        "enter": tc("key", "open"),
        "j": tc("key", "join by code"),
        "w": tc("key", "watch by code"),
        "n": tc("key", "organise a new one"),
    }

    async def fetch(self, **page: str | None) -> None:
        own = (await self.client.api.tournaments(player=self.client.player.id, limit=50)).tournaments
        coming = (await every_page(partial(self.client.api.tournaments, limit=100), "tournaments")).tournaments
        public = [it for it in coming if all(it.code != mine.code for mine in own)]
        listed = sorted([*own, *public], key=lambda it: it.state == "finished")
        self.fill(
            t("Tournaments"), tournaments_rows(listed), "" if listed else t("You are in none, and none is listed.")
        )

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.action_choose(self.rows.get_row_at(event.cursor_row)[0].plain)
