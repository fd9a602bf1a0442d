"""Screens of rows: leaderboards, a profile with its history, and races to watch."""

from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Static

from kabal_client import Client
from kabal_engine import GAMES, Refusal
from kabal_protocol.messages import History, Leaderboard

from ...text.contests import labelled, standings_rows, title
from ...text.formatting import Rows, clock, counted
from ...text.listings import BOARDS, board_rows, board_title, describe_profile, history_rows, races_rows
from .base import KabalScreen
from .dialogs import Question


class Listing(KabalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]
    KEYS: ClassVar[dict[str, str]]

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.rows: DataTable[Text] = DataTable(cursor_type="row")

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        yield self.rows
        yield Static(id="status")
        yield Static(self.key_line({**self.KEYS, "esc": "back"}), id="keys")

    def on_mount(self) -> None:
        self.call_after_refresh(self.load)

    @work(exclusive=True)
    async def load(self, **page: str | None) -> None:
        try:
            await self.fetch(**page)
        except Refusal as refusal:
            self.say(refusal.message)

    async def fetch(self, **page: str | None) -> None:
        raise NotImplementedError

    def fill(self, heading: str, rows: Rows, remark: str, detail: str = "") -> None:
        top = Text(self.text(heading).plain, self.look.accent)
        self.query_one("#heading", Static).update(Text("\n\n").join([top, self.text(detail)]) if detail else top)
        cursor = self.rows.cursor_row
        self.rows.clear(columns=True)
        self.rows.add_columns(*rows[0])
        self.rows.add_rows([self.text(cell) for cell in row] for row in rows[1:])
        self.rows.move_cursor(row=cursor)
        self.rows.show_header = len(rows) > 1
        self.say(remark)

    def say(self, remark: str) -> None:
        self.query_one("#status", Static).update(self.text(remark))


class BoardsScreen(Listing):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "board(-1)", priority=True),
        Binding("right", "board(1)", priority=True),
        ("g", "game"),
        ("m", "me"),
        ("n", "page('after')"),
        ("p", "page('before')"),
    ]
    KEYS: ClassVar[dict[str, str]] = {"left/right": "board", "g": "game", "m": "me", "n/p": "page", "enter": "profile"}

    def __init__(self, client: Client, game: str) -> None:
        super().__init__(client)
        self._game, self._board = game, 0
        self.page: Leaderboard | None = None

    async def fetch(self, **page: str | None) -> None:
        board, limit = list(BOARDS)[self._board], max(5, self.size.height - 6)
        self.page = found = await self.client.api.leaderboard(self._game, board, limit=limit, **page)
        self.fill(
            board_title(found),
            board_rows(found),
            counted(found.total, "player") if found.total else "Nobody yet.",
        )
        own = [entry.player == self.client.player.id for entry in found.entries]
        self.rows.move_cursor(row=own.index(True) if any(own) else 0)

    def action_board(self, step: int) -> None:
        self._board = (self._board + step) % len(BOARDS)
        self.load()

    def action_game(self) -> None:
        games = list(GAMES)
        self._game = games[(games.index(self._game) + 1) % len(games)]
        self.load()

    def action_me(self) -> None:
        self.load(around=self.client.player.id)

    def action_page(self, direction: str) -> None:
        if place := getattr(self.page, direction, None):
            self.load(**{direction: place})

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if self.page and self.page.entries:
            self.app.push_screen(ProfileScreen(self.client, self.page.entries[event.cursor_row].player))


class ProfileScreen(Listing):
    BINDINGS: ClassVar[list[BindingType]] = [("n", "older"), ("p", "newest")]
    KEYS: ClassVar[dict[str, str]] = {"enter": "replay", "n": "older", "p": "newest"}

    def __init__(self, client: Client, player_id: str) -> None:
        super().__init__(client)
        self._player = player_id
        self.history: History | None = None

    async def fetch(self, **page: str | None) -> None:
        client, after = self.client, page.get("after")
        own = self._player == client.player.id
        heading, _, detail = describe_profile(await client.api.profile(self._player)).partition("\n")
        self.history = await (
            client.account.history(after=after) if own else client.api.history(self._player, after=after)
        )
        # Without the run's id, and in a narrow window without the time of day.
        rows = [
            [row[0][5:10] if index and self.size.width < 110 else row[0], *row[1:-1]]
            for index, row in enumerate(history_rows(self.history))
        ]
        remark = "" if self.history.runs else "No runs yet."
        if not own:
            tallies = (await client.api.versus(client.player.id, self._player)).games
            totals = [sum(getattr(it, name) for it in tallies) for name in ("wins", "draws", "losses")]
            remark = "Against them you have won {}, drawn {} and lost {}.".format(*totals)
        self.fill(heading, rows, remark, detail)

    def action_older(self) -> None:
        if self.history and self.history.after:
            self.load(after=self.history.after)

    def action_newest(self) -> None:
        self.load()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if self.history and self.history.runs:
            run = self.history.runs[event.cursor_row]
            if run.code and not run.closed:
                self.say(f"Still open: kabal challenge --join {run.code}")
            else:
                self.kabal.view_replay(run.run)


class RacesScreen(Listing):
    BINDINGS: ClassVar[list[BindingType]] = [("c", "by_code")]
    KEYS: ClassVar[dict[str, str]] = {"enter": "watch", "c": "watch by code"}

    def on_mount(self) -> None:
        self.set_interval(2, lambda: self.load() if self.is_current else None)

    async def fetch(self, **page: str | None) -> None:
        races = await self.client.api.races()
        self.fill("Races under way", races_rows(races), "" if races.races else "No public race is under way.")

    def action_by_code(self) -> None:
        self.app.push_screen(Question("Watch", "The code of a room or a challenge:"), self._watch)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self._watch(self.rows.get_row_at(event.cursor_row)[0].plain)

    def _watch(self, code: str | None) -> None:
        if code:
            self.app.push_screen(WatchScreen(self.client, code))


class WatchScreen(Listing):
    KEYS: ClassVar[dict[str, str]] = {"enter": "replay, once it has closed"}

    def __init__(self, client: Client, code: str) -> None:
        super().__init__(client)
        self._code = code

    async def fetch(self, **page: str | None) -> None:
        await self.client.watch(self._code)
        self.set_interval(0.25, self._redraw)
        self._redraw()

    def on_unmount(self) -> None:
        self.kabal.stop_watching()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if (state := self.client.watched) and state.closed:
            self.kabal.view_replay(state.standings[event.cursor_row].run)

    def _redraw(self) -> None:
        if not (state := self.client.watched):
            return
        heading = f"{title(state.game)} {state.kind} {state.code}"
        if state.closed:
            self.fill(heading, standings_rows(state.standings), "It has closed.")
            return
        times = {it.player: clock(it.ms) for it in state.standings}
        rows = [
            [
                labelled(it),
                "".join(self.look.bar(it.foundation, 52, 26)),
                str(it.foundation),
                str(it.moves),
                f"{it.outcome or ''} {times.get(it.id, '')}",
            ]
            for it in sorted(state.players, key=lambda it: -it.foundation)
        ]
        self.fill(
            heading,
            [["Player", "", "Home", "Moves", ""], *rows],
            "Under way." if state.contest else "Waiting for it to start.",
        )
