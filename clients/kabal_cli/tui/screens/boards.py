"""The leaderboards."""

from textual.binding import Binding
from textual.widgets import DataTable

from kabal_client import Client
from kabal_engine import GAMES
from kabal_protocol.messages import Leaderboard

from ...text.contests import TIME_NOTE, needs_time_note
from ...text.language import t, tc, tn
from ...text.listings import BOARDS, board_rows, board_title
from ..widgets.choices import next_after
from .list_screen import ListScreen
from .profile import ProfileScreen


class BoardsScreen(ListScreen[None]):
    BINDINGS = [
        Binding("left", "board(-1)", priority=True),
        Binding("right", "board(1)", priority=True),
        ("g", "game"),
        ("m", "me"),
        ("t", "top"),
        ("n", "page('after')"),
        ("p", "page('before')"),
    ]
    KEYS = {
        "left/right": tc("key", "board"),
        "g": tc("key", "game"),
        "m/t": tc("key", "me/top"),
        "n/p": tc("key", "page"),
        "enter": tc("key", "profile"),
    }

    def __init__(self, client: Client, game: str) -> None:
        super().__init__(client)
        self._game, self._board = game, BOARDS[0]
        self.page: Leaderboard | None = None

    async def fetch(self, **page: str | None) -> None:
        limit = max(5, self.size.height - 8)
        self.page = found = await self.client.api.leaderboard(self._game, self._board, limit=limit, bots=False, **page)
        self.fill(
            board_title(found),
            board_rows(found),
            tn("{count} player", "{count} players", found.total) if found.total else t("Nobody yet."),
            TIME_NOTE * needs_time_note(found.entries),
        )
        own = [entry.player == self.client.player.id for entry in found.entries]
        self.rows.move_cursor(row=own.index(True) if any(own) else 0)

    def action_board(self, step: int) -> None:
        self._board = next_after(self._board, BOARDS, step)
        self.load()

    def action_game(self) -> None:
        self._game = next_after(self._game, GAMES)
        self.load()

    def action_me(self) -> None:
        self.load(around=self.client.player.id)

    def action_top(self) -> None:
        self.load()

    def action_page(self, direction: str) -> None:
        if place := getattr(self.page, direction, None):
            self.load(**{direction: place})

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if self.page and self.page.entries:
            self.app.push_screen(ProfileScreen(self.client, self.page.entries[event.cursor_row].player))
