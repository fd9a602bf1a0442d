"""The list of public races, and the screen that follows one."""

from contextlib import suppress

from textual.widgets import DataTable

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.codes import bare_code

from ...text.contests import contest_name, leaders_first, standings_rows
from ...text.formatting import clock
from ...text.language import headings, t, tc
from ...text.listings import races_rows
from ...text.words import in_words, with_status
from ..dialogs import Question
from .list_screen import ListScreen


class RacesScreen(ListScreen[None]):
    BINDINGS = [("c", "by_code")]
    KEYS = {"enter": tc("key", "watch"), "c": tc("key", "watch by code")}

    def on_mount(self) -> None:
        self.set_interval(2, lambda: self.load() if self.is_current else None)

    async def fetch(self, **page: str | None) -> None:
        races = await self.client.api.races()
        self.fill(t("Races under way"), races_rows(races), "" if races.races else t("No public race is under way."))

    def action_by_code(self) -> None:
        self.app.push_screen(Question(t("Watch"), t("The code of a room or a challenge:")), self._watch)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self._watch(self.rows.get_row_at(event.cursor_row)[0].plain)

    def _watch(self, code: str | None) -> None:
        if code:
            self.app.push_screen(WatchScreen(self.client, bare_code(code)))


class WatchScreen(ListScreen[None]):
    KEYS = {"enter": tc("key", "replay, once it has closed")}

    def __init__(self, client: Client, code: str) -> None:
        super().__init__(client)
        self._code = code

    async def fetch(self, **page: str | None) -> None:
        await self.client.watch(self._code)
        self.set_interval(0.25, self._redraw)
        self._redraw()

    def on_unmount(self) -> None:
        self.app.run_worker(self._stop_watching())  # The application's, because this screen's workers end with it.

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if (state := self.client.state.watched) and state.closed:
            self.view_replay(state.standings[event.cursor_row].run)

    async def _stop_watching(self) -> None:
        with suppress(Refusal):
            await self.client.watch(None)

    def _redraw(self) -> None:
        if not (state := self.client.state.watched):
            return
        heading = f"{contest_name(state.game, state.kind)} {state.code}"
        if self.client.state.connection != "connected":
            self.say(self.connection_trouble())
            return
        if state.closed:
            self.fill(heading, standings_rows(state.standings), t("It has closed."))
            return
        times = {it.player: clock(it.ms) for it in state.standings}
        rows = [
            [
                *self.appearance.progress_cells(it, 26),
                str(it.moves),
                with_status(f"{in_words(it.outcome or '')} {times.get(it.id, '')}", it.status),
            ]
            for it in leaders_first(state.players, state.standings)
        ]
        idle = t("The room has closed.") if state.room_gone else t("Waiting for it to start.")
        self.fill(
            heading, [headings("Player", "", "Home", "Moves", ""), *rows], t("Under way.") if state.contest else idle
        )
